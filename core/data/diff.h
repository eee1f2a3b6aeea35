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

/// Summarises a change as "Today → Tomorrow" or "now parses": a program is too long to show twice.
std::string describeProgramChange(const std::string& before, const std::string& after);

/// Matches rows by id. Changes are in the order of `after`, followed by the removed rows.
std::vector<Change> diff(const Dataset& before, const Dataset& after);

/// "14 relabelled, 2 removed and 1 added", or "no change".
std::string summarise(const std::vector<Change>& changes);

}  // namespace tailscope
