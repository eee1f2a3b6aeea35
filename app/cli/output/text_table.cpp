#include "app/cli/output/text_table.h"

#include <algorithm>

#include "core/text/escape.h"
#include "core/text/unicode.h"

namespace tailscope::cli {

TextTable::TextTable(std::vector<std::string> titles) {
    for (std::string& title : titles) {
        toTheRight_.push_back(title.ends_with('>'));
        if (toTheRight_.back()) title.pop_back();
    }
    add(std::move(titles));
}

void TextTable::add(std::vector<std::string> cells) {
    cells.resize(toTheRight_.size());
    for (std::string& cell : cells) {
        std::ranges::replace_if(cell, [](unsigned char byte) { return byte < ' '; }, ' ');
        cell = escapeControls(cell);
    }
    rows_.push_back(std::move(cells));
}

std::string TextTable::text() const {
    std::vector<std::size_t> widths(toTheRight_.size());
    for (const auto& row : rows_) {
        for (std::size_t at = 0; at < row.size(); ++at) {
            widths[at] = std::max(widths[at], displayWidth(row[at]));
        }
    }
    std::string text;
    for (const auto& row : rows_) {
        std::string line;
        for (std::size_t at = 0; at < row.size(); ++at) {
            const std::string padding(widths[at] - displayWidth(row[at]), ' ');
            line += (toTheRight_[at] ? padding + row[at] : row[at] + padding) + "  ";
        }
        line.erase(line.find_last_not_of(' ') + 1);
        text += line + '\n';
    }
    return text;
}

}  // namespace tailscope::cli
