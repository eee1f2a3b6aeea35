#pragma once

#include <cstdint>
#include <functional>
#include <vector>

#include "core/analysis/dilution/symbol.h"

// Growth splits (Stengel-Eskin et al. 2022): a symbol's first `keep` rows and the first
// `size - keep` other rows of one fixed order. Sizes are nested, and all share the kept rows.

namespace tailscope {

enum class GrowthOrder : std::uint8_t {
    Stored,
    Shuffled,  ///< Stratified by intent, and the same whatever a run's seed.
};

inline constexpr std::int64_t defaultKeep = 30;

inline std::int64_t defaultKeepOf(const Symbol& symbol) {
    return symbol.kind == LabelKind::Function ? 100 : defaultKeep;
}

/// A size larger than any data set, which selects all the other rows.
inline constexpr std::int64_t maxSize = INT64_MAX;

/// `Stored` for a corpus that is already shuffled. Users' files are usually grouped by intent.
GrowthOrder defaultOrder(const Dataset& dataset);

/// The labelled rows among `rows`, sorted as `order` says.
Rows orderForGrowth(const Dataset& dataset, Rows rows, GrowthOrder order);

/// Keeps the order of `ordered`. Rows without the symbol for which `skips` is true are replaced by
/// later ones. Throws InputError when no row has the symbol, or `size` leaves no room for others.
Rows growthSplit(const Dataset& dataset, const Rows& ordered, const Symbol& symbol,
                 std::int64_t keep, std::int64_t size,
                 const std::function<bool(const Example&)>& skips = {});

/// For data about as large as the paper's, its sizes: 750, 1,500, 3,000, 7,500 and 15,000, or 5,000
/// to 100,000 for programs. Otherwise an eighth, a quarter and a half of `largest`. The last size
/// is always `largest`, the whole set.
std::vector<std::int64_t> defaultSizes(std::int64_t largest, std::int64_t keep,
                                       LabelKind kind = LabelKind::Intent);

}  // namespace tailscope
