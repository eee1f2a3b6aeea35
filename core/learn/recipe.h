#pragma once

#include <cstdint>

#include "core/learn/run_spec.h"

namespace tailscope {

/// Part of every run's id. Raise it with any change that alters a run's predictions.
inline constexpr int recipeVersion = 1;

/// A spec's preset and overrides, worked out for its data.
struct Recipe {
    int epochs = 0;
    int batchSize = 0;
    double learningRate = 0;
    double weightDecay = 0;
    std::int64_t stepsPerEpoch = 0;

    [[nodiscard]] std::int64_t steps() const { return epochs * stepsPerEpoch; }

    /// Rises over the first twentieth of the steps, and then falls in a line to 0.
    [[nodiscard]] double rateAt(std::int64_t step) const;
};

/// An epoch draws `epochLength` times from so many `rows`.
Recipe recipeFor(const RunSpec& spec, std::size_t rows, std::size_t epochLength, bool hasSlots);

}  // namespace tailscope
