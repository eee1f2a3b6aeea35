#pragma once

#include <vector>

#include "core/analysis/metrics/comparison.h"
#include "core/data/slice.h"

namespace tailscope {

struct SliceScores {
    Slice slice;
    Scores scores;  ///< Undefined for a slice with no rows.
};

std::vector<SliceScores> scoreSlices(const Evaluations& runs, const std::vector<Slice>& slices,
                                     Weighting weighting = Weighting::Traffic);

}  // namespace tailscope
