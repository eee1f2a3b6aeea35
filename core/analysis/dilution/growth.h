#pragma once

#include <cstdint>
#include <functional>
#include <optional>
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

/// A size beyond any data's: all the other rows.
inline constexpr std::int64_t maxSize = INT64_MAX;

/// Stored for a corpus that is already shuffled; people's own files are grouped by intent.
GrowthOrder defaultOrder(const Dataset& dataset);

/// The labelled ones among `rows`, in that order.
Rows orderForGrowth(const Dataset& dataset, Rows rows, GrowthOrder order);

/// In the order of `ordered`. Other rows for which `skips` holds are passed over, and later ones
/// fill their place. Throws InputError when no row has the symbol, or `size` leaves no room.
Rows growthSplit(const Dataset& dataset, const Rows& ordered, const Symbol& symbol,
                 std::int64_t keep, std::int64_t size,
                 const std::function<bool(const Example&)>& skips = {});

/// The paper's 750, 1,500, 3,000, 7,500, 15,000 and all, or for programs its 5,000 to 100,000
/// and all, for data of about its size; otherwise an eighth, a quarter, a half and all.
/// `largest` is the size of all, which comes last.
std::vector<std::int64_t> defaultSizes(std::int64_t largest, std::int64_t keep,
                                       LabelKind kind = LabelKind::Intent);

}  // namespace tailscope
