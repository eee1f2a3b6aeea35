#include <algorithm>
#include <fmt/format.h>

#include "core/learn/remedies/remedy.h"

namespace tailscope {

double fixedRepeats(const RunSpec& spec, const KeptShare& /*kept*/) {
    return spec.upsampleFactor;
}

double adaptiveRepeats(const RunSpec& spec, const KeptShare& kept) {
    const double share = kept.rows / static_cast<double>(spec.baseSize.value());
    if (share >= 1) {
        throw InputError(
            fmt::format("The base size must be larger than the {} rows that are kept.", kept.rows));
    }
    // Solves r * draws / (r * draws + otherDraws) = share. Rows are never thinned out.
    return std::max(1.0, share / (1 - share) * kept.otherDraws / kept.draws);
}

}  // namespace tailscope
