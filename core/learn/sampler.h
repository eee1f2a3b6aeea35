#pragma once

#include <vector>

#include "core/base/random.h"
#include "core/data/dataset.h"

namespace tailscope {

/// How often each of `rows` is drawn in an epoch, on average. An epoch draws in proportion to
/// count, as many rows as the counts add up to, or five times the distinct ones if that is fewer.
std::vector<double> expectedDraws(const Dataset& dataset, const Rows& rows);

/// The length of every epoch.
std::size_t epochLength(const std::vector<double>& expected);

/// Positions in `expected`, shuffled. Each comes up its expected number of times, rounded up or
/// down (systematic sampling), so rows that all have count 1 are each seen exactly once.
std::vector<std::size_t> drawEpoch(const std::vector<double>& expected, Random random);

}  // namespace tailscope
