#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/analysis/dilution/symbol.h"

namespace tailscope {

/// How much of some rows one symbol has.
struct Presence {
    std::vector<std::size_t> places;  ///< Among those rows.
    double weight = 0;
    double usual = 0;  ///< The mean weight of the symbols of its kind.

    [[nodiscard]] bool isRare() const { return weight < usual / 3; }
};

/// Of every intent, slot type and function in the rows. Without `weights`, rows weigh their counts.
std::map<Symbol, Presence> presenceIn(const Dataset& dataset, const Rows& rows,
                                      std::span<const double> weights = {});

}  // namespace tailscope
