#include "core/workbench/evaluation/mask_report.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>
#include <ranges>

#include "core/base/wording.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

std::int64_t fewestHeldOut(const Dataset& dataset) {
    std::map<Segment, std::int64_t> distinct;
    Rows rows = dataset.rowsOf(Split::Dev);
    std::ranges::copy(dataset.rowsOf(Split::Test), std::back_inserter(rows));
    for (const Utterance& utterance : groupByUtterance(dataset, rows))
        ++distinct[dataset.examples[utterance.rows[0]].segment];
    distinct.erase(Segment::None);
    return distinct.empty() ? 0 : std::ranges::min(std::views::values(distinct));
}

}  // namespace

MaskReport readMaskReport(Workspace& workspace, const DatasetPtr& dataset, const Run& run) {
    MaskReport report{run, workspace.analysis(run.id),
                      loadEvaluation(workspace, run, run.mainSplit(), dataset)};
    if (const auto& probe = report.analysis.probe)
        report.fewestProbed = run.domains.empty() ? fewestHeldOut(*dataset) : probe->fewest;
    return report;
}

Verdict againstRandom(const Scores& learned, const Spread& random) {
    if (!learned.semanticAccuracy) return Verdict::TooFew;
    const Estimate& score = *learned.semanticAccuracy;
    if (std::abs(score.value - random.mean) <= 2 * random.deviation) return Verdict::Noise;
    if (random.mean < score.low) return Verdict::Better;
    return random.mean > score.high ? Verdict::Worse : Verdict::Noise;
}

Estimate MaskReport::probeEstimate(double accuracy) const {
    const Probe& probe = *analysis.probe;
    return wilson(accuracy, std::min(static_cast<double>(probe.n),
                                     static_cast<double>(fewestProbed) / probe.chance));
}

std::string MaskReport::findingOnMasks() const {
    const MaskAnalysis& masks = *analysis.masks;
    // A logit that moves by less changes its unit's chance of being on by under 2.5 points.
    constexpr double leastDrift = 0.1;
    return fmt::format(
        "Each {} has its own mask; on average, one turns off {} of the units.\n{}", noun(),
        percent(masks.m3.mean),
        masks.meanDrift < leastDrift
            ? "The masks have hardly moved from their random start, so read little into them."
            : "The masks have moved from their random start; a trial with random masks tests if "
              "that helps.");
}

std::string MaskReport::findingOnRandom() const {
    const SegmentScores& learned = run.scores.at(run.mainSplit());
    const MaskAnalysis& masks = *analysis.masks;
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
    return fmt::format(
        "The model gets {} right with its learned masks, and {} with random ones.\n{}",
        score ? percent(score->value) : "n/a", percent(random->second.mean), meaning);
}

std::string MaskReport::findingOnProbe() const {
    const std::optional<Probe>& probe = analysis.probe;
    if (!probe)
        return fmt::format("The probe needs five dev or test utterances in each {}.", noun());
    std::string_view meaning =
        "That is within noise: nothing shows that the model tells them apart.";
    if (probeEstimate(probe->byUtterance).low > probe->chance) {
        meaning = "That is more than noise: the model sees them differently.";
    }
    return fmt::format("A probe names an unseen utterance's {} {} of the time; chance is {}.\n{}",
                       noun(), percent(probe->byUtterance), percent(probe->chance), meaning);
}

}  // namespace tailscope
