#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/metrics/evaluation.h"

namespace tailscope {

/// Under this many distinct utterances, the verdict is "too few to judge".
inline constexpr std::int64_t fewestToJudge = 20;

/// A fraction with its 95% interval.
struct Estimate {
    double value = 0;
    double low = 0;
    double high = 0;

    bool operator==(const Estimate&) const = default;
};

/// "84.3% (81.4–86.8)", or "n/a".
std::string describe(const std::optional<Estimate>& estimate);

/// A score that is undefined is absent, never 0.
struct Scores {
    std::int64_t n = 0;  ///< The sum of the counts.
    std::int64_t distinct = 0;
    std::optional<Estimate> intentAccuracy;
    std::optional<Estimate> slotF1;  ///< Span F1, weighted by each type's gold count.
    std::optional<Estimate> slotF1Micro;
    /// The share that is `Outcome::right`: the intent and every slot, or else the exact match.
    std::optional<Estimate> semanticAccuracy;

    /// These three only for programs. SMCalFlow's leaderboard also needs a row's refer flag.
    std::optional<Estimate> exactMatch;
    std::optional<Estimate> leaderboard;
    std::optional<Estimate> malformed;

    /// These three only where the data set has an out-of-scope label.
    std::optional<Estimate> inScopeAccuracy;
    std::optional<Estimate> outOfScopeRecall;
    std::optional<Estimate> outOfScopePrecision;

    bool operator==(const Scores&) const = default;
};

/// The same data under several seeds, or just one run. Scores are the mean over the runs, and
/// their intervals resample the runs as well as the utterances.
using Evaluations = std::vector<EvaluationPtr>;

Scores score(const Evaluations& runs, const RowFilter& filter,
             Weighting weighting = Weighting::Traffic);

/// `Segment::None` holds "all". Segments with no rows are left out.
using SegmentScores = std::map<Segment, Scores>;

SegmentScores scoreSegments(const Evaluations& runs, Weighting weighting = Weighting::Traffic);

/// "all" for `Segment::None`, else the segment's name.
std::string_view scopeName(Segment segment);

}  // namespace tailscope
