#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace tailscope {

/// The expected draws per epoch of each of `rows`. They follow the square root of the utterance's
/// count, since a few large counts would crowd out the rest. The papers' presets and simulated
/// traffic draw in proportion to the count. An epoch has at most five draws per distinct utterance.
std::vector<double> expectedDraws(const Dataset& dataset, const Rows& rows, bool inProportion);

/// The length of every epoch.
std::size_t epochLength(const std::vector<double>& expected);

/// Positions in `expected`, shuffled. Each comes up its expected number of times, rounded up or
/// down (systematic sampling), so distinct rows of count 1 are each seen exactly once.
std::vector<std::size_t> drawEpoch(const std::vector<double>& expected, Random random);

}  // namespace tailscope
