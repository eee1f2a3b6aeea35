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

/// From A to B in the share of rows that are right. The verdict is better or worse just when the
/// interval of `delta` leaves out 0, and too few when no outcome at all could have been either.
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

    double level = significance;  ///< A p under this is more than noise.
    /// How many more utterances must break than are fixed, for a verdict of worse.
    std::int64_t fewestToDetect = 0;
    /// That as a share of the utterances; absent if A has too few right to lose.
    std::optional<double> detectableDrop;

    /// What a verdict at another level needs.
    struct Evidence {
        PairedTest test;
        Estimate delta;
        std::int64_t fixed = 0;  ///< These two count utterances.
        std::int64_t rightInA = 0;
    } evidence;

    [[nodiscard]] bool isReal() const {
        return verdict == Verdict::Better || verdict == Verdict::Worse;
    }
};

/// A sentence such as "B is 1.4 points better than A, which is within noise (p = 0.13)."
std::string describe(const Difference& difference);

/// On these outcomes of runs whose outcome i is the same row in each.
Difference differenceOn(const Evaluations& a, const Evaluations& b,
                        const std::vector<std::size_t>& outcomes, Weighting weighting);

/// Judges them together, so that equal models get a verdict on any of them at most 5% of the time.
void allowForMultipleTests(const std::vector<Difference*>& differences);

}  // namespace tailscope
