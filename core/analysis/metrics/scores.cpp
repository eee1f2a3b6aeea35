#include "core/analysis/metrics/scores.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/analysis/metrics/confidence.h"
#include "core/analysis/metrics/spans.h"
#include "core/analysis/metrics/tally.h"
#include "core/base/wording.h"
#include "core/data/health.h"

namespace tailscope {
namespace {

enum Sum : std::uint8_t {
    Weight,
    IntentRight,
    Right,
    WithSlots,
    SpansInBoth,
    SpansInEither,
    GuessRight,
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

using Labels = std::map<std::string, ScoreTally::LabelSums>;

Statistic weightedF1(const Labels& types) {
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

Statistic macroF1(const Labels& intents) {
    return {[&intents](std::span<const double> sums) -> std::optional<double> {
                double total = 0;
                int present = 0;
                for (const auto& [label, intent] : intents) {
                    if (sums[intent.either] == 0) continue;
                    total += 2 * sums[intent.both] / (sums[intent.gold] + sums[intent.predicted]);
                    ++present;
                }
                return present > 0 ? std::optional(total / present) : std::nullopt;
            },
            Weight};
}

/// Whether some declined prediction was stored without its best guess.
bool hidesGuesses(const Evaluation& run) {
    return run.threshold && std::ranges::any_of(run.outcomes, [](const Outcome& each) {
               return each.guess().intent.empty() && each.guess().confidence > 0;
           });
}

void addSlotScores(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
                   bool resample, Scores& scores) {
    ScoreTally tally(SumCount);
    tally.visit(runs, filter, weighting, [&tally](const Example& gold, const Outcome& outcome) {
        const std::vector<Slot>& predicted = outcome.prediction.slots;
        if (gold.slots.empty() && predicted.empty()) return;
        tally.add(WithSlots);
        tally.addSpans(gold, outcome.prediction);
        for (const Slot& slot : gold.slots) {
            tally.add(SpansInEither);
            if (isFound(slot, predicted)) tally.add(SpansInBoth);
        }
        for (const Slot& slot : predicted) {
            if (!isExpected(slot, gold.slots)) tally.add(SpansInEither);
        }
    });
    const Bootstrap sums = tally.bootstrap(resample);
    scores.slotF1 = sums.estimate(weightedF1(tally.labels()));
    scores.slotF1Micro = f1Of(sums, SpansInBoth, SpansInEither);
}

void addScope(ScoreTally& tally, const std::string& outOfScope, const Example& gold,
              const Outcome& outcome) {
    const bool inScope = gold.intent != outOfScope;
    tally.add(inScope ? InScope : OutOfScope);
    if (outcome.intentRight) tally.add(inScope ? InScopeRight : RightlyRejected);
    if (outcome.prediction.intent == outOfScope) tally.add(Rejected);
    const Prediction& guess = outcome.guess();
    if (inScope && guess.label() == gold.intent) tally.add(GuessRight);
}

/// SMCalFlow's `refer_are_correct`, which the dialogue readers put first in `extra`. Inside a JSON
/// string its quotes would be escaped, so a search finds only the key.
std::optional<bool> referFlagOf(const Example& gold) {
    constexpr std::string_view key = R"("refer_are_correct":)";
    const std::size_t at = gold.extra.find(key);
    if (at == std::string::npos) return std::nullopt;
    return trimmed(gold.extra.substr(at + key.size(), 8)).starts_with("true");
}

Scores scorePrograms(const Evaluations& runs, const RowFilter& filter, Weighting weighting) {
    ScoreTally tally(SumCount);
    tally.visit(runs, filter, weighting, [&tally](const Example& gold, const Outcome& outcome) {
        tally.add(Weight);
        if (outcome.right) tally.add(Right);
        if (outcome.malformed) tally.add(Malformed);
        const std::optional<bool> referred = referFlagOf(gold);
        if (referred) tally.add(Flagged);
        if (referred == true && outcome.right) tally.add(RightAndReferred);
    });
    const Bootstrap sums = tally.bootstrap(false);
    const std::optional<Estimate> exact = sums.share(Right, Weight);
    return {.n = tally.n(),
            .distinct = tally.distinct(),
            .semanticAccuracy = exact,
            .exactMatch = exact,
            .leaderboard = sums.share(RightAndReferred, Flagged),
            .malformed = sums.share(Malformed, Weight)};
}

Scores scoreRows(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
                 bool resample) {
    if (runs.empty()) return {};
    if (runs.front()->ofPrograms) return scorePrograms(runs, filter, weighting);
    const std::string& outOfScope = runs.front()->dataset->traits.outOfScope;
    ScoreTally tally(SumCount);
    tally.visit(runs, filter, weighting, [&](const Example& gold, const Outcome& outcome) {
        tally.add(Weight);
        if (outcome.intentRight) tally.add(IntentRight);
        if (outcome.right) tally.add(Right);
        if (outcome.malformed) tally.add(Malformed);
        if (!outOfScope.empty()) addScope(tally, outOfScope, gold, outcome);
        tally.addIntents(gold, outcome);
    });
    const Bootstrap sums = tally.bootstrap(resample);
    Scores scores{.n = tally.n(),
                  .distinct = tally.distinct(),
                  .intentAccuracy = sums.share(IntentRight, Weight),
                  .macroF1 = sums.estimate(macroF1(tally.labels())),
                  .semanticAccuracy = sums.share(Right, Weight),
                  .ignoresSlots = runs.front()->ignoresSlots(),
                  .malformed = sums.share(Malformed, Weight),
                  .inScopeAccuracy = sums.share(InScopeRight, InScope),
                  .outOfScopeRecall = sums.share(RightlyRejected, OutOfScope),
                  .outOfScopePrecision = sums.share(RightlyRejected, Rejected),
                  .outOfScopeAuroc = outOfScopeAuroc(runs, filter, weighting)};
    if (!hidesGuesses(*runs.front())) scores.inScopeTop1 = sums.share(GuessRight, InScope);
    if (!runs.front()->outcomes.empty() && runs.front()->outcomes.front().guess().isSlotsOnly())
        scores = {.n = scores.n,
                  .distinct = scores.distinct,
                  .semanticAccuracy = scores.semanticAccuracy};
    if (runs.front()->hasSlots) addSlotScores(runs, filter, weighting, resample, scores);
    return scores;
}

}  // namespace

std::string describe(const std::optional<Estimate>& estimate) {
    if (!estimate) return "n/a";
    return fmt::format("{:.1f}% ({:.1f}–{:.1f})", 100 * estimate->value, 100 * estimate->low,
                       100 * estimate->high);
}

std::string_view scopeName(Segment segment) {
    return segment == Segment::None ? "all" : nameOf(segment);
}

Scores score(const Evaluations& runs, const RowFilter& filter, Weighting weighting) {
    return scoreRows(runs, filter, weighting, true);
}

Scores quickScore(const Evaluations& runs, const RowFilter& filter, Weighting weighting) {
    return scoreRows(runs, filter, weighting, false);
}

Leakage leakageOf(const EvaluationPtr& run) {
    const RowFilter inAll = inSegment(Segment::None);
    Rows scored;
    for (const std::size_t at : outcomesWhere(*run, inAll)) scored.push_back(run->outcomes[at].row);
    const Rows leaks = findLeaks(*run->dataset, scored);
    if (leaks.empty()) return {};
    const RowFilter isUnseen = [&](const Example& row) {
        return inAll(row) &&
               !std::ranges::binary_search(leaks, &row - run->dataset->examples.data());
    };
    return {std::ssize(leaks), quickScore({run}, isUnseen).semanticAccuracy};
}

std::string describe(const Leakage& leakage) {
    if (leakage.rows == 0) return {};
    return fmt::format("{} also in train. Without {}, the score is {}.",
                       counted(leakage.rows, "scored row is", "scored rows are"),
                       leakage.rows == 1 ? "it" : "them", describe(leakage.without));
}

SegmentScores scoreSegments(const Evaluations& runs, Weighting weighting) {
    SegmentScores scores{{Segment::None, score(runs, inSegment(Segment::None), weighting)}};
    for (const Segment segment : allSegments) {
        const Scores ofSegment = score(runs, inSegment(segment), weighting);
        if (ofSegment.n > 0) scores[segment] = ofSegment;
    }
    return scores;
}

SampleSize sampleSizeOf(const Dataset& dataset, const Rows& rows) {
    SampleSize size;
    for (const Utterance& utterance : groupByUtterance(dataset, rows))
        size.add(static_cast<double>(utterance.count));
    return size;
}

}  // namespace tailscope
