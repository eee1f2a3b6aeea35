#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace tailscope {

/// How often each of `rows` is drawn in an epoch, on average: by the square root of its utterance's
/// count, since a few heavy counts would crowd out the rest. The papers' presets and their
/// simulated traffic draw in proportion to count. An epoch has at most five draws for each distinct
/// utterance.
std::vector<double> expectedDraws(const Dataset& dataset, const Rows& rows, bool inProportion);

/// The length of every epoch.
std::size_t epochLength(const std::vector<double>& expected);

/// Positions in `expected`, shuffled. Each comes up its expected number of times, rounded up or
/// down (systematic sampling), so distinct rows of count 1 are each seen exactly once.
std::vector<std::size_t> drawEpoch(const std::vector<double>& expected, Random random);

}  // namespace tailscope
