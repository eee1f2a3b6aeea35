#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/data/example.h"

// Matches the rows of two versions of a list, when there are no ids to match by.

namespace tailscope {

/// Rows with equal keys may be paired.
using RowKey = std::string (*)(const Example&);

/// The split, the text, the intent and the slots.
std::string labelledKey(const Example& row);
/// The split and the text.
std::string textKey(const Example& row);

/// For each row of `after`, its index in `before`. Each key pairs the rows that earlier keys left.
/// Among equal candidates, a row takes the one after the previous row's partner, or else the first.
std::vector<std::optional<std::size_t>> pairRows(const std::vector<const Example*>& before,
                                                 const std::vector<const Example*>& after,
                                                 const std::vector<RowKey>& keys);

}  // namespace tailscope
