#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/analysis/metrics/intervals.h"

// Two-sided tests of whether two models differ on the same utterances, exact at any size.

namespace tailscope {

inline constexpr double significance = 0.05;

/// With fewer utterances, no result is significant: 2 / 2^6 is the first p-value under 0.05.
inline constexpr std::int64_t minUtterancesToTest = 6;

/// The exact binomial form of McNemar's test.
double exactMcNemar(std::size_t fixed, std::size_t broken);

/// The change on one distinct utterance.
struct UtteranceChange {
    double weight = 1;
    double change = 0;  ///< 1 if fixed and -1 if broken; fractional when averaged over seeds.
};

struct PairedTest {
    double p = 1;
    double smallest = 1;     ///< The lowest p that any signs of these changes could give.
    std::size_t trials = 0;  ///< For McNemar's test, the utterances that changed; else 0.

    /// An upper bound on the probability that equal models give a p-value of `level` or less.
    [[nodiscard]] double chanceOf(double level) const;
};

/// A sign-flip test: if the models were equal, each change would be as likely to have the other
/// sign. With equal weights this is McNemar's test. With `knownTraffic`, a change on one of the
/// most frequent utterances is itself evidence: under the null, each changes only at the overall
/// rate.
PairedTest pairedTest(std::vector<UtteranceChange> utterances, bool knownTraffic);

/// The significance level that keeps the family-wise error rate at 5%. It is Holm's method, where a
/// test counts only as far as it can reach a level, so an intent with three changes takes no power
/// from the others.
double levelForAll(std::vector<PairedTest> tests);

/// The normal deviate that has this two-sided p, and the reverse.
double deviateOf(double p);
double pOfDeviate(double deviate);

/// Adjusts an interval so that it contains 0 if and only if p >= `level`. If it disagrees with the
/// test, its end nearest 0 is moved to Miettinen's test-based limit.
Estimate reconciled(Estimate difference, double p, double level);

}  // namespace tailscope
