#include "core/learn/recipe.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/learn/encoder_choice.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/sampler.h"
#include "core/learn/table.h"

namespace tailscope {
namespace {

struct Preset {
    ChoiceText choice;
    double effort;                  ///< Times the usual number of epochs.
    const Recipe* fixed = nullptr;  ///< In place of one that suits the data.
};

/// Kumar et al. 2022, section 4.2. They give no batch size or weight decay.
constexpr Recipe paperRecipe{.epochs = 10,
                             .batchSize = 32,
                             .learningRate = 5e-5,
                             .weightDecay = 0.01,
                             .batchesPerStep = 2,
                             .decayPerEpoch = 0.96};

/// Stengel-Eskin et al. 2022, section 2.2. They train until dev stops rising, and give no batch
/// size.
constexpr Recipe dilutionRecipe{
    .epochs = 20, .batchSize = 32, .learningRate = 1e-5, .decayPerEpoch = 1};

constexpr std::array presets{
    Preset{{"quick", "Quick", "A third of the epochs, for a first look or a live demo."}, 1.0 / 3},
    Preset{{"standard", "Standard", "Trains until more epochs add little."}, 1},
    Preset{{"thorough", "Thorough", "Twice the epochs, for the last few tenths of a point."}, 2},
    Preset{{"paper", "Paper",
            "The settings of \"Chasing the Tail\", whose learning rate suits a pretrained encoder "
            "and not tiny."},
           1,
           &paperRecipe},
    Preset{{"paper-dilution", "Paper on dilution",
            "The settings of \"When More Data Hurts\", for google-bert/bert-base-cased."},
           1,
           &dilutionRecipe},
};

/// Slots take longer to learn than intents. An epoch that repeats its rows counts for more, small
/// data still needs enough steps, and very large data needs fewer passes.
double usualEpochs(double rows, double epochLength, bool hasSlots) {
    const double epochs = (hasSlots ? 9 : 7) * std::sqrt(std::min(1.0, rows / epochLength));
    const double draws =
        std::clamp(epochs * epochLength, hasSlots ? 20'000.0 : 12'000.0, 600'000.0);
    return std::min(draws / epochLength, 100.0);
}

/// All but its epochs; and what share of the usual ones it needs.
std::pair<Recipe, double> usualRecipe(const RunSpec& spec, std::size_t rows, bool hasSlots) {
    if (!isPretrained(spec.encoder)) {
        // On HWU dev this is 0.4 points better than 32 rows at a time, and steadier from seed to
        // seed.
        const bool large = !hasSlots && rows >= 10'000 && spec.batchSize.value_or(128) >= 128;
        return {{.batchSize = large ? 128 : 32,
                 .learningRate = large ? 8e-3 : 3e-3,
                 .weightDecay = 0.05},
                1};
    }
    if (spec.tune == "frozen")
        return {{.batchSize = 32, .learningRate = 2e-3, .weightDecay = 0.05}, 1};
    // Wider models need a lower rate and fewer epochs, and one that shares its layers lower still.
    const Shape shape = shapeOf(spec.encoder);
    const bool isSmall = shape.width <= 512;
    double rate = isSmall ? 2e-4 : (shape.width <= 768 ? 5e-5 : 2e-5);
    if (shape.family == "albert") rate = std::min(rate, 3e-5);
    return {
        {.batchSize = 32, .learningRate = rate, .weightDecay = 0.01, .freshFactor = 2e-3 / rate},
        isSmall ? 0.55 : 0.38};
}

}  // namespace

std::vector<Choice> presetChoices() {
    return choicesOf(presets);
}

double Recipe::shareAt(std::int64_t step) const {
    const std::int64_t epoch = step / stepsPerEpoch;
    if (decayPerEpoch) return std::pow(*decayPerEpoch, epoch);
    const double done = (static_cast<double>(step) + 0.5) / static_cast<double>(steps());
    return std::min(done / 0.05, (1 - done) / 0.95);
}

TransportSettings transportOf(const RunSpec& spec) {
    return rowNamed(presets, "preset", spec.preset).fixed != nullptr ? TransportSettings{5, 1}
                                                                     : TransportSettings{};
}

Schedule scheduleFor(const RunSpec& spec, const Dataset& dataset, const Rows& training) {
    const bool hasSlots = std::ranges::any_of(
        training, [&dataset](std::size_t row) { return !dataset.examples[row].slots.empty(); });
    std::vector<double> draws = expectedDraws(dataset, training);
    const Preset& preset = rowNamed(presets, "preset", spec.preset);
    auto [recipe, share] = usualRecipe(spec, training.size(), hasSlots);
    const double epochs = preset.effort * share *
                          usualEpochs(static_cast<double>(training.size()),
                                      static_cast<double>(epochLength(draws)), hasSlots);
    repeatKeptRows(spec, dataset, training, draws);

    recipe.epochs = std::max(1, static_cast<int>(std::lround(epochs)));
    if (preset.fixed != nullptr) recipe = *preset.fixed;
    recipe.epochs = spec.epochs.value_or(recipe.epochs);
    recipe.batchSize = spec.batchSize.value_or(recipe.batchSize);
    recipe.learningRate = spec.learningRate.value_or(recipe.learningRate);
    const std::int64_t rowsPerStep = recipe.batchSize * recipe.batchesPerStep;
    recipe.stepsPerEpoch =
        (static_cast<std::int64_t>(epochLength(draws)) + rowsPerStep - 1) / rowsPerStep;
    return {recipe, std::move(draws)};
}

}  // namespace tailscope
