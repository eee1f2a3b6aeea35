#pragma once

#include <map>
#include <span>
#include <vector>

#include "core/analysis/dilution/symbol.h"

namespace tailscope {

/// Where and how often one symbol occurs in a list of rows.
struct Presence {
    std::vector<std::size_t> places;  ///< Indices into that list.
    double weight = 0;
    double usual = 0;  ///< The mean weight of the symbols of its kind.

    [[nodiscard]] bool isRare() const { return weight < usual / 3; }
};

/// Covers every intent, slot type and function in the rows. Default weights: the rows' counts.
std::map<Symbol, Presence> presenceIn(const Dataset& dataset, const Rows& rows,
                                      std::span<const double> weights = {});

}  // namespace tailscope
