#pragma once

#include <cstdint>
#include <vector>

#include "core/base/task.h"
#include "core/data/dataset.h"

// Head, body and tail (Kumar, Rumshisky and Gupta 2022, section 3.1). Within each split, the
// distinct utterances are ranked; head is the first tenth of the traffic and tail the last, each
// rounded up to a whole utterance. A `volumes` argument has one value for each row.

namespace tailscope {

/// The cap on a simulated utterance's share of traffic before renormalising (their equation 1).
inline constexpr double largestShare = 0.00245;

/// Real traffic: ranks by the rows' own counts, and keeps every row.
void cutByCount(Dataset& dataset);

/// Ranks by volume alone, and keeps every row.
void cutByVolume(Dataset& dataset, const std::vector<double>& volumes);

/// Simulated traffic: draws as many utterances as each split had, by volume and with replacement,
/// and keeps those drawn, with their counts. The source's test rows are appended as `Original`.
Dataset resampleByVolume(const Dataset& source, const std::vector<double>& volumes,
                         std::uint64_t seed, const Task& task = {});

/// Whether `resampleByVolume` made its counts. A test set from a log also leaves `Original` rows.
bool isSimulated(const Dataset& dataset);

}  // namespace tailscope
