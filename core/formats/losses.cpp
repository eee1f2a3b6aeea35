#include "core/formats/losses.h"

#include <format>

#include "core/base/wording.h"

namespace tailscope {

void Losses::tell(std::string_view format, const Task& task) const {
    if (rows_.empty()) return;
    std::vector<std::string> parts;
    parts.reserve(rows_.size());
    for (const auto& [loss, rows] : rows_) {
        parts.push_back(std::format("{} ({})", loss, counted(rows, "row")));
    }
    task.warn(std::format("The {} format cannot hold {}. Export as jsonl to keep everything.",
                          format, listed(parts, "or")));
}

bool hasOwnId(const Example& example) {
    return !example.id.empty() && !(example.id.size() == 13 && example.id.starts_with('x'));
}

}  // namespace tailscope
