#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "core/base/task.h"

// The search volume of each entity, from a table of two columns or Keyword Planner's export.

namespace tailscope {

/// Normalises an entity, and removes the symbols that a search keyword cannot have. It is applied
/// to both the entities and the volume table, so that "Help!" matches "help".
std::string keywordOf(std::string_view entity);

struct VolumeTable {
    std::unordered_map<std::string, double> byKeyword;  ///< Only those with a known volume.

    [[nodiscard]] std::optional<double> find(std::string_view entity) const;
};

/// A blank volume is unknown, not 0. A range stands for its geometric mean. Throws InputError
/// naming the file, the line and the fix.
VolumeTable readVolumeTable(const std::filesystem::path& path, const std::string& encoding = {},
                            const Task& task = {});

}  // namespace tailscope
