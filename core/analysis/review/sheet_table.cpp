#include "core/analysis/review/sheet_table.h"

#include <algorithm>
#include <optional>

#include "core/base/error.h"
#include "core/text/unicode.h"

namespace tailscope {

SheetTable::SheetTable(const TextFile& file) {
    std::optional<InputError> broken;
    for (const char separator : {',', ';', '\t'}) {
        try {
            if (readWith(file, separator)) return;
        } catch (const InputError& error) {
            if (!columns_.empty()) throw;
            broken = error;
        }
    }
    throw broken.value_or(
        InputError(file.path, 1,
                   "This is not a review sheet: no header has the columns id and decision. "
                   "Start from `review export`, and save it as CSV."));
}

std::string SheetTable::cell(const Record& record, const std::string& column) const {
    const auto found = columns_.find(column);
    if (found == columns_.end() || found->second >= record.cells.size()) return {};
    return std::string(trimmed(record.cells[found->second].text));
}

bool SheetTable::readWith(const TextFile& file, char separator) {
    DelimitedReader reader(file, separator);
    for (Record record; reader.next(record);) {
        if (!columns_.empty()) {
            records_.push_back(record);
            continue;
        }
        for (std::size_t at = 0; at < record.cells.size(); ++at) {
            std::string name = normalise(record.cells[at].text);
            std::ranges::replace(name, ' ', '_');
            columns_.emplace(name, at);
        }
        if (!columns_.contains("decision") ||
            !(columns_.contains("id") || columns_.contains("key")))
            columns_.clear();
    }
    return !columns_.empty();
}

}  // namespace tailscope
