#include "core/learn/recipe.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/learn/remedies/remedy.h"
#include "core/learn/sampler.h"
#include "core/learn/table.h"

namespace tailscope {
namespace {

struct Preset {
    ChoiceText choice;
    double effort;  ///< Times the usual number of epochs.
};

constexpr std::array presets{
    Preset{{"quick", "Quick", "A third of the epochs, for a first look or a live demo."}, 1.0 / 3},
    Preset{{"standard", "Standard", "Trains until more epochs add little."}, 1},
    Preset{{"thorough", "Thorough", "Twice the epochs, for the last few tenths of a point."}, 2},
};

/// Slots take longer to learn than intents. An epoch that repeats its rows counts for more, small
/// data still needs enough steps, and very large data needs fewer passes.
double usualEpochs(double rows, double epochLength, bool hasSlots) {
    const double epochs = (hasSlots ? 9 : 7) * std::sqrt(std::min(1.0, rows / epochLength));
    const double draws =
        std::clamp(epochs * epochLength, hasSlots ? 20'000.0 : 12'000.0, 600'000.0);
    return std::min(draws / epochLength, 100.0);
}

}  // namespace

std::vector<Choice> presetChoices() {
    return choicesOf(presets);
}

double Recipe::rateAt(std::int64_t step) const {
    const double done = (static_cast<double>(step) + 0.5) / static_cast<double>(steps());
    return learningRate * std::min(done / 0.05, (1 - done) / 0.95);
}

Schedule scheduleFor(const RunSpec& spec, const Dataset& dataset, const Rows& training) {
    const bool hasSlots = std::ranges::any_of(
        training, [&dataset](std::size_t row) { return !dataset.examples[row].slots.empty(); });
    std::vector<double> draws = expectedDraws(dataset, training);
    const double epochs = rowNamed(presets, "preset", spec.preset).effort *
                          usualEpochs(static_cast<double>(training.size()),
                                      static_cast<double>(epochLength(draws)), hasSlots);
    repeatKeptRows(spec, dataset, training, draws);

    // On HWU dev this is 0.4 points better than 32 rows at a time, and steadier from seed to seed.
    const bool largeBatch =
        !hasSlots && training.size() >= 10'000 && spec.batchSize.value_or(128) >= 128;
    Recipe recipe{
        .epochs = spec.epochs.value_or(std::max(1, static_cast<int>(std::lround(epochs)))),
        .batchSize = spec.batchSize.value_or(largeBatch ? 128 : 32),
        .learningRate = spec.learningRate.value_or(largeBatch ? 8e-3 : 3e-3),
        .weightDecay = 0.05};
    recipe.stepsPerEpoch =
        (static_cast<std::int64_t>(epochLength(draws)) + recipe.batchSize - 1) / recipe.batchSize;
    return {recipe, std::move(draws)};
}

}  // namespace tailscope
