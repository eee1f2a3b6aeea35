#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/paired_tests.h"
#include "core/analysis/metrics/scores.h"

namespace tailscope {

enum class Verdict : std::uint8_t { TooFew, Noise, Better, Worse };

/// "too few to judge", "within noise", "better" or "worse".
std::string_view describe(Verdict verdict);

/// The change in accuracy from A to B. The verdict is `Better` or `Worse` if and only if the
/// interval of `delta` excludes 0, and `TooFew` if no possible result would have been significant.
struct Difference {
    std::int64_t n = 0;
    std::int64_t distinct = 0;
    std::optional<Estimate> a;
    std::optional<Estimate> b;
    std::optional<Estimate> delta;  ///< B minus A.
    std::optional<double> pValue;
    Verdict verdict = Verdict::TooFew;

    /// Positions in the outcomes of every run of the `Comparison`. With several seeds, a row is
    /// fixed when most of A's runs get it wrong and most of B's right.
    std::vector<std::size_t> fixed;
    std::vector<std::size_t> broken;

    double level = significance;  ///< The significance level for `pValue`.
    /// How many more utterances must break than are fixed, for a verdict of worse.
    std::int64_t fewestToDetect = 0;
    /// `fewestToDetect` as a share of the utterances; absent if A has too few right to lose.
    std::optional<double> detectableDrop;

    /// What is needed to redo the verdict at another significance level.
    struct Evidence {
        PairedTest test;
        Estimate delta;
        std::int64_t fixed = 0;  ///< `fixed` and `rightInA` count utterances.
        std::int64_t rightInA = 0;
    } evidence;

    [[nodiscard]] bool isReal() const {
        return verdict == Verdict::Better || verdict == Verdict::Worse;
    }
};

/// A sentence such as "B is 1.4 points better than A, which is within noise (p = 0.13)."
std::string describe(const Difference& difference);

/// Tests the difference on the given outcomes. Outcome i must be the same row in every run.
Difference differenceOn(const Evaluations& a, const Evaluations& b,
                        const std::vector<std::size_t>& outcomes, Weighting weighting);

/// Redoes the verdicts so that the family-wise error rate is at most 5%.
void allowForMultipleTests(const std::vector<Difference*>& differences);

}  // namespace tailscope
