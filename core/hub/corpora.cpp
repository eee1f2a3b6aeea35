#include "core/hub/corpora.h"

#include <map>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/formats/corpora/top.h"
#include "core/formats/dialogue/turn_rows.h"
#include "core/formats/native/native.h"
#include "core/io/lines.h"

namespace tailscope {

void readFlatTopTrees(const TextFile& file, Collector& rows) {
    rows.expect(file);
    LineReader lines(file.text);
    while (const auto line = lines.next()) {
        rows.moveTo(file, lines.number());
        TopTree tree = readTopTree(line->substr(line->rfind('\t') + 1));
        if (!tree.isNested && !tree.example.intent.starts_with("UNSUPPORTED")) {
            rows.add({.example = std::move(tree.example)});
        }
    }
}

void readNumberedLabels(const TextFile& file, const std::vector<std::string>& names,
                        Collector& rows) {
    rows.expect(file);
    rows.moveTo(file, 1);
    for (const Json& row : readJson(file.text)) {
        rows.add({.example = {.text = row.at("text").get<std::string>(),
                              .intent = names.at(row.at("label").get<std::size_t>())}});
    }
}

void readTurnsByIndex(const std::vector<TextFile>& files, Collector& rows) {
    std::multimap<int, std::string_view> byIndex;
    for (const TextFile& file : files) {
        LineReader lines(file.text);
        while (const auto line = lines.next()) {
            byIndex.emplace(std::stoi(readJson(*line).at("idx").get<std::string>()), *line);
        }
    }
    TextFile sorted{.path = files.at(0).path.parent_path()};
    for (const auto& [index, line] : byIndex) sorted.text.append(line) += '\n';
    readJsonLines(sorted, rows, [](Json& row) {
        row.erase("idx");
        makeNativeRow(row);
    });
}

}  // namespace tailscope
