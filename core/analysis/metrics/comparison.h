#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/difference.h"
#include "core/data/slice.h"

namespace tailscope {

struct SliceDifference {
    Slice slice;
    Difference difference;
};

struct Comparison {
    /// Both sides, restricted to their shared ids and judged by the newer gold labels, so that
    /// outcome i is the same row in each.
    Evaluations a;
    Evaluations b;
    std::int64_t onlyInA = 0;  ///< Rows that were left out.
    std::int64_t onlyInB = 0;
    std::int64_t relabelled = 0;  ///< Shared rows whose gold labels differ between the versions.

    std::map<Segment, Difference> segments;  ///< `Segment::None` holds "all".
    std::optional<Difference> inScope;       ///< Set only if some rows are out of scope.
    std::vector<SliceDifference> slices;
    std::map<std::string, Difference> labels;  ///< By gold intent or function.
};

/// The rows of "all" that are not out of scope.
RowFilter inScopeOf(const Dataset& dataset);

/// The outcomes of "all" that have each gold intent, or each function.
std::map<std::string, std::vector<std::size_t>> outcomesByLabel(const Evaluation& run);

/// Compares two runs, or two groups of seeds, row by row. "All" is tested on its own. Segments,
/// slices and labels are corrected for multiple tests, so that equal models get a verdict of worse
/// on any of them at most 5% of the time. Throws InputError when the two share no rows.
Comparison compare(const Evaluations& a, const Evaluations& b,
                   Weighting weighting = Weighting::Traffic, const std::vector<Slice>& slices = {});

/// Pairs the rows as `compare` does, without computing any differences.
Comparison pairUp(const Evaluations& a, const Evaluations& b);

/// One seed's outcome on a fixed or broken row, where most seeds are `right` or most are not.
const Outcome& majorityOutcome(const Evaluations& runs, std::size_t outcome, bool right);

/// The paired test of `compare`, on any subset of a comparison's rows.
Difference differenceOn(const Comparison& comparison, const RowFilter& filter,
                        Weighting weighting = Weighting::Traffic);

/// The gap in semantic accuracy between one model's tail and head.
struct TailGap {
    std::optional<Estimate> delta;      ///< Tail minus head.
    Verdict verdict = Verdict::TooFew;  ///< Of the tail against the head.
    std::string sentence;               ///< The finding in plain words.
};

/// `head` and `tail` are what the sentence calls them.
TailGap tailGap(const SegmentScores& scores, std::string_view head = "common utterances",
                std::string_view tail = "rare ones");

}  // namespace tailscope
