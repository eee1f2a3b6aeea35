#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/learn/spec/run_spec.h"

// The remedy `recommended`. A symbol's shortfall is how many times more rows the usual one has.
// Repeats alone make up little of it for an intent, since a model soon knows 30 rows by heart. So
// its root is made up by repeats, mostly with other rows' words strewn in, and the rest is added
// to its logit. Slot types, functions, and intents that are not named get repeats alone.
// docs/remedy.md has the measurements.

namespace tailscope {

inline constexpr auto recommendedRemedy = "recommended";

/// What the remedy does to one training set. It depends on no seed.
struct OversamplingPlan {
    std::map<Symbol, double> boosts;  ///< How many times as often each symbol's rows are drawn.
    std::vector<double> draws;        ///< Of each training row in an epoch, after that.
    std::map<std::string, float> logitBias;  ///< To add to an intent's logit in prediction.
    double insertionRate = 0;  ///< The chance of a random word before each word of a noisy copy.
};

/// For the spec's symbol or focus, or else for every rare symbol that its model learns.
OversamplingPlan planOversampling(const RunSpec& spec, const Dataset& dataset,
                                  const Rows& training);

/// What stands in for the rows of the intents that have a leaning.
struct NoisyCopies {
    static constexpr double shareOfDraws = 2.0 / 3;

    Dataset copies;
    std::size_t each = 0;
    /// By a position among the training rows, that of its first copy.
    std::map<std::size_t, std::size_t> firstOf;
};

NoisyCopies noisyCopies(const OversamplingPlan& oversampling, const Dataset& dataset,
                        const Rows& training);

/// A sentence for the run's notes.
std::string describe(const OversamplingPlan& oversampling);

}  // namespace tailscope
