#pragma once

#include <cstdint>
#include <vector>

#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// Part of every run's id. Raise it with any change that alters a run's predictions.
inline constexpr int recipeVersion = 4;

/// The training hyperparameters that follow from a spec's preset, its overrides and its data.
struct Recipe {
    int epochs = 0;
    int batchSize = 0;
    double learningRate = 0;
    double weightDecay = 0;
    int batchesPerStep = 1;  ///< Their gradients are averaged.
    std::optional<double> decayPerEpoch;
    /// Multiplies the learning rate of the layers that are not pretrained.
    double freshFactor = 1;
    /// The best dev checkpoint is chosen only after this share of the run. Accuracy fluctuates
    /// while the learning rate is high, and on a small dev set an early peak is luck.
    double earliestChoice = 0.7;
    std::int64_t stepsPerEpoch = 0;

    [[nodiscard]] std::int64_t steps() const { return epochs * stepsPerEpoch; }

    /// The learning rate at `step`, as a share of its peak. Without `decayPerEpoch`, it warms up
    /// over the first 5% of the steps, and then decays linearly to 0.
    [[nodiscard]] double shareAt(std::int64_t step) const;
};

/// Whether its preset is one of the papers'.
bool usesPaperPreset(const RunSpec& spec);

struct Schedule {
    Recipe recipe;
    std::vector<double> draws;  ///< Each training row's expected draws per epoch.
};

/// A remedy that repeats rows makes the epochs longer, and leaves their number as it was.
Schedule scheduleFor(const RunSpec& spec, const Dataset& dataset, const Rows& training);

/// For the contrastive fine-tuning of an encoder on this many examples.
Schedule contrastiveSchedule(const RunSpec& spec, std::size_t examples);

}  // namespace tailscope
