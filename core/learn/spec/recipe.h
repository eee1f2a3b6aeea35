#pragma once

#include <cstdint>
#include <vector>

#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// Part of every run's id. Raise it with any change that alters a run's predictions.
inline constexpr int recipeVersion = 2;

/// A spec's preset and overrides, worked out for its data.
struct Recipe {
    int epochs = 0;
    int batchSize = 0;
    double learningRate = 0;
    double weightDecay = 0;
    int batchesPerStep = 1;  ///< Their gradients are averaged.
    std::optional<double> decayPerEpoch;
    double freshFactor = 1;  ///< On the rate of what is added to a pretrained encoder.
    /// The share of the run before which no weights are chosen on dev. Accuracy wavers while the
    /// rate is high, and on a small dev set an early peak is luck.
    double earliestChoice = 0.7;
    std::int64_t stepsPerEpoch = 0;

    [[nodiscard]] std::int64_t steps() const { return epochs * stepsPerEpoch; }

    /// Of the learning rate. Unless it decays by the epoch, it rises over the first twentieth of
    /// the steps, and then falls in a line to 0.
    [[nodiscard]] double shareAt(std::int64_t step) const;
};

/// Whether its preset is one of the papers'.
bool usesPaperPreset(const RunSpec& spec);

struct Schedule {
    Recipe recipe;
    std::vector<double> draws;  ///< Of each training row in an epoch, on average.
};

/// A remedy that repeats rows makes the epochs longer, and leaves their number as it was.
Schedule scheduleFor(const RunSpec& spec, const Dataset& dataset, const Rows& training);

}  // namespace tailscope
