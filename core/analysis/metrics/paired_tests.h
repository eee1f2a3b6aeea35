#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "core/analysis/metrics/intervals.h"

// Two-sided tests of whether two models differ on the same utterances, exact at any size.

namespace tailscope {

inline constexpr double significance = 0.05;

/// With fewer utterances, no outcome at all is significant: 2 / 2^6 is the first p under it.
inline constexpr std::int64_t minUtterancesToTest = 6;

/// The exact binomial form of McNemar's test.
double exactMcNemar(std::size_t fixed, std::size_t broken);

/// How one distinct utterance fared.
struct UtteranceChange {
    double weight = 1;
    double change = 0;  ///< 1 if it was fixed and -1 if it was broken; between those over seeds.
};

struct PairedTest {
    double p = 1;
    double smallest = 1;     ///< The lowest p that any signs of these changes could give.
    std::size_t trials = 0;  ///< For McNemar's test, the utterances that changed; else 0.

    /// How often, at most, equal models give a p of `level` or less.
    [[nodiscard]] double chanceOf(double level) const;
};

/// Were the models equal, each change would as likely have the other sign. With equal weights this
/// is McNemar's test. Where the weights are `knownTraffic`, it is also evidence that the commonest
/// utterances changed at all: each does so only as often as utterances do.
PairedTest pairedTest(std::vector<UtteranceChange> utterances, bool knownTraffic);

/// The p under which a test is significant, so that equal models make any of them so at most 5% of
/// the time. It is Holm's method, in which a test counts only as far as it can reach a level: an
/// intent with three changes takes no power from the others.
double levelForAll(std::vector<PairedTest> tests);

/// The normal deviate that has this two-sided p, and the reverse.
double deviateOf(double p);
double pOfDeviate(double deviate);

/// An interval that holds 0 just when p is not under `level`. Where the given one disagrees, its
/// end on the side of 0 moves to where the test puts it (Miettinen's test-based limit).
Estimate reconciled(Estimate difference, double p, double level);

}  // namespace tailscope
