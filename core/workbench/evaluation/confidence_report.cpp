#include "core/workbench/evaluation/confidence_report.h"

#include "core/base/ranges.h"
#include "core/workbench/runs/predictions.h"

namespace tailscope {
namespace {

EvaluationPtr judgedByIntent(const EvaluationPtr& evaluation) {
    if (!evaluation->hasSlots) return evaluation;
    std::vector<Prediction> guesses = transformed(evaluation->outcomes, &Outcome::guess);
    for (Prediction& guess : guesses) guess.intentOnly = true;
    return evaluate(evaluation->dataset, std::move(guesses), evaluation->threshold);
}

std::vector<AtThreshold> curveOf(const ThresholdSweep& sweep) {
    constexpr std::size_t mostPoints = 80;
    const std::vector<double> thresholds = sweep.thresholds();
    std::vector<AtThreshold> curve;
    for (std::size_t at = 0; at < thresholds.size(); at += thresholds.size() / mostPoints + 1) {
        const AtThreshold point = sweep.at(thresholds[at]);
        if (point.accuracy) curve.push_back(point);
    }
    return curve;
}

}  // namespace

ConfidencesPtr sweepConfidences(const std::filesystem::path& path, const SegmentsReportPtr& report,
                                std::optional<Run> dev, const Task& task) {
    Confidences made{report, judgedByIntent(report->group().evaluations.front())};
    for (const auto& [segment, scores] : report->group().scores) {
        task.throwIfStopped();
        ThresholdSweep sweep(*made.evaluation, inSegment(segment), report->weighting);
        std::vector<AtThreshold> curve = curveOf(sweep);
        made.segments.push_back({segment, std::move(sweep), std::move(curve)});
    }
    for (const ScoredGroup& group : report->groups) {
        task.throwIfStopped();
        const Evaluation& run = *group.evaluations.front();
        auto& curve = made.scopeCurves.emplace_back();
        if (!run.dataset->traits.outOfScope.empty() && hasConfidences(run))
            curve = ThresholdSweep(run, inSegment(Segment::None), report->weighting).scopeCurve();
    }
    made.reliability = reliabilityOf(*made.evaluation, inSegment(Segment::None), report->weighting);
    Workspace workspace(path);
    made.dev = dev ? std::move(dev) : devRunOf(workspace, report->run());
    made.suggested = suggestThreshold(workspace, report->run(), made.dev, *made.evaluation);
    return std::make_shared<const Confidences>(std::move(made));
}

}  // namespace tailscope
