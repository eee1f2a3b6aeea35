#include "core/metrics/scores.h"

#include <format>

#include "core/metrics/tally.h"

namespace tailscope {
namespace {

enum Sum : std::uint8_t {
    Weight,
    IntentRight,
    Right,
    WithSlots,
    InScope,
    InScopeRight,
    OutOfScope,
    Rejected,
    RightlyRejected,
    Flagged,
    RightAndReferred,
    Malformed,
    SumCount
};

using SlotTypes = std::map<std::string, ScoreTally::LabelSums>;

Statistic weightedF1(const SlotTypes& types) {
    return {[&types](std::span<const double> sums) -> std::optional<double> {
                double total = 0;
                double gold = 0;
                for (const auto& [label, type] : types) {
                    if (sums[type.gold] == 0) continue;
                    const double f1 =
                        2 * sums[type.both] / (sums[type.gold] + sums[type.predicted]);
                    total += sums[type.gold] * f1;
                    gold += sums[type.gold];
                }
                return gold > 0 ? std::optional(total / gold) : std::nullopt;
            },
            WithSlots};
}

Statistic microF1(const SlotTypes& types) {
    return {[&types](std::span<const double> sums) -> std::optional<double> {
                double both = 0;
                double spans = 0;
                for (const auto& [label, type] : types) {
                    both += sums[type.both];
                    spans += sums[type.gold] + sums[type.predicted];
                }
                return spans > 0 ? std::optional(2 * both / spans) : std::nullopt;
            },
            WithSlots};
}

void addScope(ScoreTally& tally, const std::string& outOfScope, const Example& gold,
              const Outcome& outcome) {
    const bool inScope = gold.intent != outOfScope;
    tally.add(inScope ? InScope : OutOfScope);
    if (outcome.intentRight) tally.add(inScope ? InScopeRight : RightlyRejected);
    if (outcome.prediction.intent == outOfScope) tally.add(Rejected);
}

/// SMCalFlow's `refer_are_correct`, which the dialogue readers put first in `extra`. Inside a JSON
/// string its quotes would be escaped, so a search finds only the key.
std::optional<bool> referFlagOf(const Example& gold) {
    constexpr std::string_view key = R"("refer_are_correct":)";
    const std::size_t at = gold.extra.find(key);
    if (at == std::string::npos) return std::nullopt;
    return trimmed(gold.extra.substr(at + key.size(), 8)).starts_with("true");
}

Scores scorePrograms(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
                     bool resample) {
    ScoreTally tally(SumCount);
    tally.visit(runs, filter, weighting, [&tally](const Example& gold, const Outcome& outcome) {
        tally.add(Weight);
        if (outcome.right) tally.add(Right);
        if (outcome.malformed) tally.add(Malformed);
        const std::optional<bool> referred = referFlagOf(gold);
        if (referred) tally.add(Flagged);
        if (referred == true && outcome.right) tally.add(RightAndReferred);
    });
    const Bootstrap bootstrap = tally.bootstrap(resample);
    const std::optional<Estimate> exact = bootstrap.estimate(ratio(Right, Weight));
    return {.n = tally.n(),
            .distinct = tally.distinct(),
            .semanticAccuracy = exact,
            .exactMatch = exact,
            .leaderboard = bootstrap.estimate(ratio(RightAndReferred, Flagged)),
            .malformed = bootstrap.estimate(ratio(Malformed, Weight))};
}

Scores scoreRows(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
                 bool resample) {
    if (runs.empty()) return {};
    if (runs.front()->ofPrograms) return scorePrograms(runs, filter, weighting, resample);
    const bool hasSlots = runs.front()->hasSlots;
    const std::string& outOfScope = runs.front()->dataset->traits.outOfScope;
    ScoreTally tally(SumCount);
    tally.visit(runs, filter, weighting, [&](const Example& gold, const Outcome& outcome) {
        tally.add(Weight);
        if (outcome.intentRight) tally.add(IntentRight);
        if (outcome.right) tally.add(Right);
        if (!outOfScope.empty()) addScope(tally, outOfScope, gold, outcome);
        if (hasSlots && !(gold.slots.empty() && outcome.prediction.slots.empty())) {
            tally.add(WithSlots);
            tally.addSpans(gold, outcome.prediction);
        }
    });
    const Bootstrap bootstrap = tally.bootstrap(resample);
    return {.n = tally.n(),
            .distinct = tally.distinct(),
            .intentAccuracy = bootstrap.estimate(ratio(IntentRight, Weight)),
            .slotF1 = bootstrap.estimate(weightedF1(tally.labels())),
            .slotF1Micro = bootstrap.estimate(microF1(tally.labels())),
            .semanticAccuracy = bootstrap.estimate(ratio(Right, Weight)),
            .inScopeAccuracy = bootstrap.estimate(ratio(InScopeRight, InScope)),
            .outOfScopeRecall = bootstrap.estimate(ratio(RightlyRejected, OutOfScope)),
            .outOfScopePrecision = bootstrap.estimate(ratio(RightlyRejected, Rejected))};
}

}  // namespace

std::string describe(const std::optional<Estimate>& estimate) {
    if (!estimate) return "n/a";
    return std::format("{:.1f}% ({:.1f}–{:.1f})", 100 * estimate->value, 100 * estimate->low,
                       100 * estimate->high);
}

std::string_view scopeName(Segment segment) {
    return segment == Segment::None ? "all" : nameOf(segment);
}

Scores score(const Evaluations& runs, const RowFilter& filter, Weighting weighting) {
    return scoreRows(runs, filter, weighting, true);
}

Scores scoreWithoutIntervals(const Evaluations& runs, const RowFilter& filter) {
    return scoreRows(runs, filter, Weighting::Traffic, false);
}

SegmentScores scoreSegments(const Evaluations& runs, Weighting weighting) {
    SegmentScores scores{{Segment::None, score(runs, inSegment(Segment::None), weighting)}};
    for (const Segment segment : allSegments) {
        const Scores ofSegment = score(runs, inSegment(segment), weighting);
        if (ofSegment.n > 0) scores[segment] = ofSegment;
    }
    return scores;
}

}  // namespace tailscope
