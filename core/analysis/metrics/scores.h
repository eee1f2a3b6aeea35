#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "core/analysis/metrics/intervals.h"

namespace tailscope {

/// "84.3% (81.4–86.8)", or "n/a".
std::string describe(const std::optional<Estimate>& estimate);

/// A score that is undefined is absent, never 0.
struct Scores {
    std::int64_t n = 0;  ///< The sum of the counts.
    std::int64_t distinct = 0;
    std::optional<Estimate> intentAccuracy;
    std::optional<Estimate> macroF1;  ///< The mean over the intents that are gold or predicted.
    std::optional<Estimate> slotF1;   ///< Span F1, weighted by each type's gold count.
    std::optional<Estimate> slotF1Micro;
    /// The share of `Outcome::right`: the intent and every slot, or for programs the exact match.
    std::optional<Estimate> semanticAccuracy;
    /// The data has slots that were not judged, so `semanticAccuracy` is only intent accuracy.
    bool ignoresSlots = false;

    /// These two are set only for programs. SMCalFlow's `leaderboard` also needs refer flags.
    std::optional<Estimate> exactMatch;
    std::optional<Estimate> leaderboard;
    std::optional<Estimate> malformed;  ///< The share of `Outcome::malformed`.

    /// These five are set only if the data set has an out-of-scope label.
    std::optional<Estimate> inScopeAccuracy;
    std::optional<Estimate> outOfScopeRecall;
    std::optional<Estimate> outOfScopePrecision;
    std::optional<Estimate> inScopeTop1;  ///< The best guess's accuracy, before any threshold.
    /// How often an out-of-scope utterance has a lower confidence than one that is in scope.
    std::optional<Estimate> outOfScopeAuroc;

    bool operator==(const Scores&) const = default;
};

/// The same data under several seeds, or just one run. Scores are the mean over the runs, and
/// their intervals allow for how the runs vary.
using Evaluations = std::vector<EvaluationPtr>;

Scores score(const Evaluations& runs, const RowFilter& filter,
             Weighting weighting = Weighting::Traffic);

/// `Segment::None` holds "all". Segments with no rows are left out.
using SegmentScores = std::map<Segment, Scores>;

SegmentScores scoreSegments(const Evaluations& runs, Weighting weighting = Weighting::Traffic);

/// Scored rows that have a duplicate among the training rows.
struct Leakage {
    std::int64_t rows = 0;
    std::optional<Estimate> without;  ///< The accuracy on the remaining rows.

    bool operator==(const Leakage&) const = default;
};

Leakage leakageOf(const EvaluationPtr& run);

/// "12 scored rows are also in train; without them the score is 71.0% (66.2–75.4).", or nothing.
std::string describe(const Leakage& leakage);

/// "all" for `Segment::None`, else the segment's name.
std::string_view scopeName(Segment segment);

/// The rows' distinct utterances, weighted by their counts.
SampleSize sampleSizeOf(const Dataset& dataset, const Rows& rows);

}  // namespace tailscope
