#include "ui/pages/masks/findings.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "core/analysis/metrics/bootstrap.h"
#include "core/base/wording.h"
#include "ui/style/text.h"

namespace tailscope::ui {

Verdict againstRandom(const Scores& learned, const Spread& random) {
    if (!learned.semanticAccuracy) return Verdict::TooFew;
    const Estimate& score = *learned.semanticAccuracy;
    if (std::abs(score.value - random.mean) <= 2 * random.deviation) return Verdict::Noise;
    if (random.mean < score.low) return Verdict::Better;
    return random.mean > score.high ? Verdict::Worse : Verdict::Noise;
}

Estimate probeEstimate(const Probe& probe, double accuracy, std::int64_t fewest) {
    return wilson(accuracy, std::min(static_cast<double>(probe.n),
                                     static_cast<double>(fewest) / probe.chance));
}

QString findingOnMasks(const MaskAnalysis& masks) {
    // A logit that moves by less changes its unit's chance of being on by under 2.5 points.
    constexpr double leastDrift = 0.1;
    return qt(fmt::format(
        "Each segment has its own mask; on average, one turns off {} of the units.\n{}",
        percent(masks.m3.mean),
        masks.meanDrift < leastDrift
            ? "The masks have hardly moved from their random start, so read little into them."
            : "The masks have moved from their random start; the next tab tests if that helps."));
}

QString findingOnRandom(const SegmentScores& learned, const MaskAnalysis& masks) {
    const auto random = masks.randomSemanticAccuracy.find(Segment::None);
    const auto all = learned.find(Segment::None);
    if (random == masks.randomSemanticAccuracy.end() || all == learned.end())
        return "Random masks are tried on the test set, and this data has none.";
    const auto& score = all->second.semanticAccuracy;
    std::string_view meaning = "There are too few distinct utterances to judge.";
    switch (againstRandom(all->second, random->second)) {
        case Verdict::Noise:
            meaning = "That is within noise: nothing shows that it matters which units are off.";
            break;
        case Verdict::Better:
            meaning = "That is more than noise: it matters which units are off.";
            break;
        case Verdict::Worse: meaning = "That is more than noise: random masks do better."; break;
        case Verdict::TooFew: break;
    }
    return qt(
        fmt::format("The model gets {} right with its learned masks, and {} with random ones.\n{}",
                    score ? percent(score->value) : "n/a", percent(random->second.mean), meaning));
}

QString findingOnProbe(const std::optional<Probe>& probe, std::int64_t fewest) {
    if (!probe) return "The probe needs five dev or test utterances in each segment.";
    std::string_view meaning =
        "That is within noise: nothing shows that the model tells them apart.";
    if (probeEstimate(*probe, probe->byUtterance, fewest).low > probe->chance) {
        meaning = "That is more than noise: the model sees the segments differently.";
    }
    return qt(
        fmt::format("A probe names an unseen utterance's segment {} of the time; chance is {}.\n{}",
                    percent(probe->byUtterance), percent(probe->chance), meaning));
}

}  // namespace tailscope::ui
