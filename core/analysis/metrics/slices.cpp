#include "core/analysis/metrics/slices.h"

namespace tailscope {

std::vector<SliceScores> scoreSlices(const Evaluations& runs, const std::vector<Slice>& slices,
                                     Weighting weighting) {
    std::vector<SliceScores> all;
    all.reserve(slices.size());
    for (const Slice& slice : slices)
        all.push_back({slice, score(runs, inSlice(slice), weighting)});
    return all;
}

}  // namespace tailscope
