#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/learn/spec/run_spec.h"

// The remedy `recommended`. A symbol's shortfall is a typical symbol's number of rows divided by
// its own. Repeats alone help an intent little, since a model soon memorises 30 rows. So the remedy
// oversamples by the square root of the shortfall, inserts random words into most repeats, and adds
// the rest as a logit bias. Slot types, functions, and intents that the user did not name are only
// oversampled. docs/results/dilution.md has the measurements.

namespace tailscope {

inline constexpr auto recommendedRemedy = "recommended";

/// What the remedy does to one training set. It depends on no seed.
struct OversamplingPlan {
    std::map<Symbol, double> boosts;         ///< Each symbol's oversampling factor.
    std::vector<double> draws;               ///< Each training row's expected draws per epoch.
    std::map<std::string, float> logitBias;  ///< To add to an intent's logit in prediction.
    double insertionRate = 0;  ///< The chance of a random word before each word of a noisy copy.
};

/// Treats the spec's symbol or focus; with neither, every rare symbol that the model predicts.
OversamplingPlan planOversampling(const RunSpec& spec, const Dataset& dataset,
                                  const Rows& training);

/// Copies, with random words inserted, of the rows whose intent has a logit bias.
struct NoisyCopies {
    static constexpr double shareOfDraws = 2.0 / 3;

    Dataset copies;
    std::size_t each = 0;
    /// Maps a position among the training rows to the position of its first copy.
    std::map<std::size_t, std::size_t> firstOf;
};

NoisyCopies noisyCopies(const OversamplingPlan& oversampling, const Dataset& dataset,
                        const Rows& training);

/// A sentence for the run's notes.
std::string describe(const OversamplingPlan& oversampling);

}  // namespace tailscope
