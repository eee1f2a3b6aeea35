#include "ui/pages/segments/confidence.h"

#include <array>
#include <cstdint>
#include <fmt/format.h>
#include <utility>

#include "core/base/wording.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

enum class Which : std::uint8_t { All, Answered, Unanswered, InScope, OutOfScope };

QString summaryOf(const AtThreshold& at) {
    return qt(fmt::format("At a threshold of {}, {} of {} are answered, and {} of those are right.",
                          at.threshold, withCommas(at.answeredN), withCommas(at.n),
                          describe(at.accuracy)));
}

Listing listRows(const Evaluation& run, Segment segment, double threshold, Which which) {
    const EvaluationPtr decided = withThreshold(run, threshold);
    std::vector<std::size_t> chosen = outcomesWhere(*decided, inSegment(segment));
    std::erase_if(chosen, [&](std::size_t at) {
        const Outcome& outcome = decided->outcomes[at];
        if (which == Which::InScope || which == Which::OutOfScope)
            return (decided->gold(outcome).intent == run.dataset->traits.outOfScope) !=
                   (which == Which::OutOfScope);
        return which != Which::All && isAnswered(*decided, outcome) != (which == Which::Answered);
    });
    return listOutcomes(decided, chosen);
}

std::function<void()> openerOf(Shell& shell, const Confidences& confidences, Segment segment,
                               const AtThreshold& at, Which which) {
    constexpr std::array endings{"", ", answered", ", declined", ", in scope", ", out of scope"};
    return shell.opener(
        {titleOf(*confidences.report, segment) + endings.at(static_cast<int>(which)), summaryOf(at),
         [evaluation = confidences.evaluation, segment, threshold = at.threshold, which](
             const Task& /*task*/) { return listRows(*evaluation, segment, threshold, which); }});
}

/// Requires at least one answered row at this threshold.
Mark markOf(Shell& shell, const Confidences& confidences, Segment segment, const AtThreshold& at) {
    return {.x = at.answered.value_or(Estimate()).value,
            .y = at.accuracy.value_or(Estimate()).value,
            .colour = colourOf(segment),
            .tooltip = capitalised(qt(scopeName(segment))) + '\n' + summaryOf(at),
            .open = openerOf(shell, confidences, segment, at, Which::Answered)};
}

/// Omits "original", and omits "all" when there are segments, to keep the chart readable.
bool isCharted(const Confidences& confidences, Segment segment) {
    return segment != Segment::Original &&
           (segment != Segment::None || confidences.segments.size() == 1);
}

}  // namespace

Chart coverageChart(Shell& shell, const Confidences& confidences) {
    Chart chart{.x = {"Share answered", Axis::Scale::Percent, 0, 1},
                .y = {"Right among those", Axis::Scale::Percent, {}, 1}};
    for (const SegmentSweep& each : confidences.segments) {
        if (!isCharted(confidences, each.segment)) continue;
        Series line{qt(scopeName(each.segment)), Series::Shape::Line, colourOf(each.segment)};
        line.marks.reserve(each.curve.size());
        for (const AtThreshold& at : each.curve) {
            line.marks.push_back(markOf(shell, confidences, each.segment, at));
        }
        chart.series.push_back(std::move(line));
    }
    return chart;
}

Series placesAt(Shell& shell, const Confidences& confidences, double threshold) {
    Series places{"at the threshold", Series::Shape::Points, colourOf(Segment::None)};
    for (const SegmentSweep& each : confidences.segments) {
        const AtThreshold at = each.sweep.at(threshold);
        if (!at.accuracy || !isCharted(confidences, each.segment)) continue;
        places.marks.push_back(markOf(shell, confidences, each.segment, at));
        places.marks.back().interval = Interval{at.accuracy->low, at.accuracy->high};
    }
    return places;
}

ViewTable tableAt(Shell& shell, const Confidences& confidences, double threshold) {
    const bool hasScope = !confidences.evaluation->dataset->traits.outOfScope.empty();
    ViewTable table{
        .columns = {
            {"Segment"},
            {"Answered", "The share with an answer that is sure enough, and not “out of scope”."},
            {confidences.evaluation->ofPrograms ? "Exact match" : "Intent right",
             "Among those answered, the share whose intent or program is right."},
            {"Declined", "Utterances that get no answer.", true},
            {"n", "The sum of the counts.", true}}};
    if (hasScope) {
        table.columns.insert(
            table.columns.begin() + 3,
            {{"In scope", "The share of in-scope utterances that are answered, and rightly."},
             {"Out of scope", "The share of out-of-scope utterances that are turned away."}});
    }
    for (const SegmentSweep& each : confidences.segments) {
        const AtThreshold at = each.sweep.at(threshold);
        const auto opening = [&](Cell cell, Which which) {
            return clickable(std::move(cell),
                             openerOf(shell, confidences, each.segment, at, which));
        };
        TableRow line{{opening(segmentCell(each.segment), Which::All),
                       opening(estimateCell(at.answered), Which::Answered),
                       opening(estimateCell(at.accuracy), Which::Answered),
                       opening(countCell(at.n - at.answeredN), Which::Unanswered),
                       opening(countCell(at.n), Which::All)}};
        if (hasScope) {
            line.cells.insert(line.cells.begin() + 3,
                              {opening(estimateCell(at.inScopeAccuracy), Which::InScope),
                               opening(estimateCell(at.outOfScopeRecall), Which::OutOfScope)});
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

Chart scopeChart(Shell& shell, const Confidences& confidences, double threshold) {
    const SegmentsReport& report = *confidences.report;
    const auto markAt = [&shell](const ScoredGroup& group, const AtThreshold& at) {
        const QString summary =
            qt(fmt::format("At a threshold of {}, {} of what is in scope is answered rightly, and "
                           "{} of the rest is declined; n = {}.",
                           at.threshold, describe(at.inScopeAccuracy),
                           describe(at.outOfScopeRecall), withCommas(at.n)));
        return Mark{.x = at.outOfScopeRecall.value_or(Estimate()).value,
                    .y = at.inScopeAccuracy.value_or(Estimate()).value,
                    .tooltip = qt(group.name) + '\n' + summary,
                    .open = shell.opener({qt(group.name), summary,
                                          [run = group.evaluations.front(),
                                           cut = at.threshold](const Task& /*task*/) {
                                              return listRows(*run, Segment::None, cut, Which::All);
                                          }})};
    };
    Chart chart{.x = {"Out-of-scope recall", Axis::Scale::Percent, 0, 1},
                .y = {"In-scope accuracy", Axis::Scale::Percent, 0, 1}};
    for (std::size_t at = 0; at < report.groups.size(); ++at) {
        const ScoredGroup& group = report.groups[at];
        Series line{qt(group.name), Series::Shape::Line, colourOf(report, group)};
        for (const AtThreshold& point : confidences.scopeCurves[at])
            line.marks.push_back(markAt(group, point));
        if (!line.marks.empty()) chart.series.push_back(std::move(line));
    }
    const auto all = std::ranges::find(confidences.segments, Segment::None, &SegmentSweep::segment);
    chart.series.push_back({"at the threshold",
                            Series::Shape::Points,
                            colourOf(Segment::None),
                            {markAt(report.group(), all->sweep.at(threshold))}});
    return chart;
}

Chart reliabilityChart(Shell& shell, const Confidences& confidences) {
    const QString ideal = "A model that is as often right as it is sure lies on this line.";
    Series bins{"this model", Series::Shape::Points,
                colourOf(*confidences.report, confidences.report->group())};
    bins.marks.reserve(confidences.reliability.bins.size());
    for (const ReliabilityBin& bin : confidences.reliability.bins) {
        const QString title = qt(fmt::format("Confidence from {} to {}", bin.from, bin.to));
        const QString summary =
            qt(fmt::format("{} sure on average, and {} right; n = {}.", percent(bin.confidence),
                           describe(bin.accuracy), withCommas(bin.n)));
        bins.marks.push_back(
            {.x = bin.confidence,
             .y = bin.accuracy.value,
             .interval = Interval{bin.accuracy.low, bin.accuracy.high},
             .tooltip = title + '\n' + summary,
             .open = shell.opener(title, summary, confidences.evaluation, bin.outcomes)});
    }
    return {.x = {"Confidence", Axis::Scale::Percent, 0, 1},
            .y = {"Right", Axis::Scale::Percent, 0, 1},
            .series = {std::move(bins),
                       {"well calibrated",
                        Series::Shape::Line,
                        colourOf(Segment::None),
                        {{.x = 0, .y = 0, .tooltip = ideal}, {.x = 1, .y = 1, .tooltip = ideal}}}}};
}

}  // namespace tailscope::ui
