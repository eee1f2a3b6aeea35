#include <cmath>
#include <fmt/format.h>

#include "core/analysis/metrics/comparison.h"
#include "core/base/wording.h"

namespace tailscope {
namespace {

/// Newcombe's interval for a difference, from the intervals of two independent shares.
Estimate newcombeDifference(const Estimate& first, const Estimate& second) {
    const double delta = first.value - second.value;
    return {delta, delta - std::hypot(first.value - first.low, second.high - second.value),
            delta + std::hypot(first.high - first.value, second.value - second.low)};
}

}  // namespace

TailGap tailGap(const SegmentScores& scores, std::string_view head, std::string_view tail) {
    if (!scores.contains(Segment::Head) || !scores.contains(Segment::Tail)) {
        return {.sentence = "These rows have no head and tail to compare."};
    }
    const Estimate ofHead = *scores.at(Segment::Head).semanticAccuracy;
    const Estimate ofTail = *scores.at(Segment::Tail).semanticAccuracy;
    const Estimate delta = newcombeDifference(ofTail, ofHead);
    const std::string opening =
        fmt::format("The model gets {} of {} right and {} of {}.", percent(ofHead.value), head,
                    percent(ofTail.value), tail);
    const bool noise = delta.low <= 0 && delta.high >= 0;
    const Verdict direction = delta.value < 0 ? Verdict::Worse : Verdict::Better;
    return {delta, noise ? Verdict::Noise : direction,
            fmt::format("{} That gap of {:.1f} points is {} noise.", opening,
                        100 * std::abs(delta.value), noise ? "within" : "more than")};
}

}  // namespace tailscope
