#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/metrics/scores.h"

namespace tailscope {

enum class Verdict : std::uint8_t { TooFew, Noise, Better, Worse };

/// "too few to judge", "within noise", "better" or "worse".
std::string_view describe(Verdict verdict);

/// From A to B on semantic accuracy, over the rows that both predicted.
struct Difference {
    std::int64_t n = 0;
    std::int64_t distinct = 0;
    std::optional<Estimate> a;
    std::optional<Estimate> b;
    std::optional<Estimate> delta;  ///< B less A.
    std::optional<double> pValue;
    Verdict verdict = Verdict::TooFew;

    /// Positions in the outcomes of every run of the `Comparison`. With several seeds, a row is
    /// fixed when most of A's runs get it wrong and most of B's right.
    std::vector<std::size_t> fixed;
    std::vector<std::size_t> broken;
};

/// A sentence such as "B is 1.4 points better than A, which is within noise (p = 0.13)."
std::string describe(const Difference& difference);

struct Comparison {
    /// Both sides cut to their shared ids and judged by the newer gold labels, so that outcome i
    /// is the same row in each.
    Evaluations a;
    Evaluations b;
    std::int64_t onlyInA = 0;  ///< Rows that were left out.
    std::int64_t onlyInB = 0;
    std::int64_t relabelled = 0;  ///< Shared rows whose gold labels differ between the versions.

    std::map<Segment, Difference> segments;  ///< `Segment::None` holds "all".
    /// By gold intent or function. Their verdicts allow for the number of labels.
    std::map<std::string, Difference> labels;
};

/// Compares two runs, or two groups of seeds, row by row. The test is exact McNemar for single
/// runs whose counts are all 1, and otherwise a seeded sign-flip test over distinct utterances.
/// Throws InputError when the two share no rows.
Comparison compare(const Evaluations& a, const Evaluations& b,
                   Weighting weighting = Weighting::Traffic);

/// Only the pairing of rows: `segments` and `labels` stay empty.
Comparison pairUp(const Evaluations& a, const Evaluations& b);

/// The same test on any of a comparison's rows.
Difference differenceOn(const Comparison& comparison, const RowFilter& filter,
                        Weighting weighting = Weighting::Traffic);

/// Turns to "within noise" the verdicts that do not survive Holm's correction.
void allowForMultipleTests(const std::vector<Difference*>& differences);

/// How far the tail lies under the head in one model, on semantic accuracy.
struct TailGap {
    std::optional<Estimate> delta;      ///< Tail less head.
    Verdict verdict = Verdict::TooFew;  ///< Of the tail against the head.
    std::string sentence;               ///< The finding in plain words.
};

TailGap tailGap(const SegmentScores& scores);

}  // namespace tailscope
