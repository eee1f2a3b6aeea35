#pragma once

#include <string>
#include <utility>
#include <vector>

#include "tests/support/packing.h"

namespace tailscope::test {

/// An .xlsx of these sheets, each a name and what its <worksheet> holds, and these <si> elements.
inline std::string workbook(const std::vector<std::pair<std::string, std::string>>& sheets,
                            const std::string& strings = {}) {
    std::vector<std::pair<std::string, std::string>> parts{
        {"xl/s.xml", "<sst>" + strings + "</sst>"}};
    parts.reserve(sheets.size() + 3);
    std::string list;
    std::string links = R"(<Relationship Id="s" Type="x/sharedStrings" Target="/xl/s.xml"/>)";
    for (const auto& [name, xml] : sheets) {
        list.append("<sheet name='").append(name).append("' r:id='").append(name) += "'/>";
        links.append("<Relationship Type='x/worksheet' Id='")
            .append(name)
            .append("' Target='")
            .append(name) += ".xml'/>";
        parts.emplace_back("xl/" + name + ".xml",
                           xml.starts_with("<!") ? xml : "<worksheet>" + xml + "</worksheet>");
    }
    parts.emplace_back("xl/workbook.xml", "<workbook>" + list + "</workbook>");
    parts.emplace_back("xl/_rels/workbook.xml.rels",
                       "<Relationships>" + links + "</Relationships>");
    return zipped(parts);
}

inline std::string sheetRow(const std::vector<std::string>& cells) {
    std::string row = "<row>";
    for (const std::string& cell : cells)
        row.append("<c t='inlineStr'><is><t>").append(cell) += "</t></is></c>";
    return row + "</row>";
}

}  // namespace tailscope::test
