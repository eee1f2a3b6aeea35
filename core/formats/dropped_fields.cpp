#include "core/formats/dropped_fields.h"

#include <fmt/format.h>

#include "core/base/wording.h"

namespace tailscope {

void DroppedFields::tell(std::string_view format, const Task& task) const {
    if (rows_.empty()) return;
    std::vector<std::string> parts;
    parts.reserve(rows_.size());
    for (const auto& [loss, rows] : rows_) {
        parts.push_back(fmt::format("{} ({})", loss, counted(rows, "row")));
    }
    task.warn(fmt::format("The {} format cannot hold {}. Export as jsonl to keep everything.",
                          format, listed(parts, "or")));
}

bool hasOwnId(const Example& example) {
    const std::string& id = example.id;
    const bool isAssigned = id.size() == 13 && id.starts_with('x') &&
                            id.find_first_not_of("0123456789abcdef", 1) == std::string::npos;
    return !id.empty() && !isAssigned;
}

}  // namespace tailscope
