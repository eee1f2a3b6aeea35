#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// A row that differs between two versions. An added one has no `before`, a removed one no `after`.
struct Change {
    std::optional<std::size_t> before;
    std::optional<std::size_t> after;
    std::string kind;  ///< added, removed, relabelled, edited (text, slots or program) or other.
    std::string what;  ///< "play_music → play_radio", "was: the old text" and the like.
};

/// "Today → Tomorrow", "now parses" and the like: a program is too long to show twice.
std::string describeProgramChange(const std::string& before, const std::string& after);

/// By id, in the order of `after`, and then the removed rows.
std::vector<Change> diff(const Dataset& before, const Dataset& after);

/// "14 relabelled, 2 removed and 1 added", or "no change".
std::string summarise(const std::vector<Change>& changes);

}  // namespace tailscope
