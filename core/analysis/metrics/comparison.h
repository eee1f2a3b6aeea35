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
    /// Both sides cut to their shared ids and judged by the newer gold labels, so that outcome i
    /// is the same row in each.
    Evaluations a;
    Evaluations b;
    std::int64_t onlyInA = 0;  ///< Rows that were left out.
    std::int64_t onlyInB = 0;
    std::int64_t relabelled = 0;  ///< Shared rows whose gold labels differ between the versions.

    std::map<Segment, Difference> segments;  ///< `Segment::None` holds "all".
    std::optional<Difference> inScope;       ///< Where some rows are out of scope.
    std::vector<SliceDifference> slices;
    std::map<std::string, Difference> labels;  ///< By gold intent or function.
};

/// The rows of "all" that are not out of scope.
RowFilter inScopeOf(const Dataset& dataset);

/// The outcomes of "all" that have each gold intent, or each function.
std::map<std::string, std::vector<std::size_t>> outcomesByLabel(const Evaluation& run);

/// Compares two runs, or two groups of seeds, row by row. "All" is judged on its own, and its parts
/// together, so that equal models get a verdict of worse on any at most 5% of the time. Throws
/// InputError when the two share no rows.
Comparison compare(const Evaluations& a, const Evaluations& b,
                   Weighting weighting = Weighting::Traffic, const std::vector<Slice>& slices = {});

/// Only the pairing of rows: there are no differences yet.
Comparison pairUp(const Evaluations& a, const Evaluations& b);

/// The same test on any of a comparison's rows.
Difference differenceOn(const Comparison& comparison, const RowFilter& filter,
                        Weighting weighting = Weighting::Traffic);

/// How far the tail lies under the head in one model, on semantic accuracy.
struct TailGap {
    std::optional<Estimate> delta;      ///< Tail less head.
    Verdict verdict = Verdict::TooFew;  ///< Of the tail against the head.
    std::string sentence;               ///< The finding in plain words.
};

TailGap tailGap(const SegmentScores& scores);

}  // namespace tailscope
