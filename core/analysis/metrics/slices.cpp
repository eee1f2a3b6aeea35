#include "core/analysis/metrics/slices.h"

#include "core/base/ranges.h"

namespace tailscope {

std::vector<SliceScores> scoreSlices(const Evaluations& runs, const std::vector<Slice>& slices,
                                     Weighting weighting) {
    return transformed(slices, [&](const Slice& slice) {
        return SliceScores{slice, score(runs, inSlice(slice), weighting)};
    });
}

}  // namespace tailscope
