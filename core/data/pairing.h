#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "core/data/example.h"

// Which rows of a later list are rows of an earlier one, where no ids tell.

namespace tailscope {

/// Rows with equal keys may be paired.
using RowKey = std::string (*)(const Example&);

/// The split, the text, the intent and the slots.
std::string labelledKey(const Example& row);
/// The split and the text.
std::string textKey(const Example& row);

/// For each row of `after`, its position in `before`. Each key pairs what the keys before it left.
/// Among equals, a row takes the one that follows its neighbour's, or else the first.
std::vector<std::optional<std::size_t>> pairRows(const std::vector<const Example*>& before,
                                                 const std::vector<const Example*>& after,
                                                 const std::vector<RowKey>& keys);

}  // namespace tailscope
