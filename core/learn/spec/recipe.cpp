#include "core/learn/spec/recipe.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/learn/nn/transformer/families.h"
#include "core/learn/remedies/recommended.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/choice_table.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/learn/train/sampler.h"

namespace tailscope {
namespace {

struct Preset {
    ChoiceText choice;
    double effort;                  ///< Multiplies the usual number of epochs.
    const Recipe* fixed = nullptr;  ///< Replaces the recipe that is fitted to the data.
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
            "and not tiny; or a parser at the paper's size."},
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

/// Wider models need a lower rate, and one that shares its layers a lower one still.
double tuningRate(const TransformerConfig& config) {
    const double rate = config.width <= 512 ? 2e-4 : (config.width <= 768 ? 5e-5 : 2e-5);
    return std::min(rate, familyNamed(config.family).maxLearningRate);
}

/// The recipe without its epochs, and the share of `usualEpochs` that it needs.
std::pair<Recipe, double> usualRecipe(const RunSpec& spec, std::size_t rows, bool hasSlots) {
    if (spec.encoder == vectorsEncoder)
        return {{.batchSize = 32, .learningRate = 1e-3, .weightDecay = 0.05}, 1};
    if (!isPretrained(spec.encoder)) {
        // On HWU dev this is 0.4 points better than 32 rows at a time, and steadier from seed to
        // seed.
        const bool large = !hasSlots && rows >= 10'000 && spec.batchSize.value_or(128) >= 128;
        return {{.batchSize = large ? 128 : 32,
                 .learningRate = large ? 8e-3 : 3e-3,
                 .weightDecay = 0.05},
                // Rows that keep changing take longer to learn, and are not learned by heart.
                hasSlots && newValueShareOf(spec) > 0 ? 1.7 : 1};
    }
    if (spec.tune == "frozen" || isFewShot(spec.tune))
        return {{.batchSize = 32, .learningRate = 2e-3, .weightDecay = 0.05}, 1};
    const TransformerConfig config = transformerConfigOf(spec.encoder);
    const bool isSmall = config.width <= 512;  // A wider one needs fewer epochs.
    const double rate = tuningRate(config);
    Recipe recipe{
        .batchSize = 32, .learningRate = rate, .weightDecay = 0.01, .freshFactor = 2e-3 / rate};
    if (!isSmall || config.layers > 6 || rows < 10'000) return {recipe, isSmall ? 0.55 : 0.38};
    // Chosen on held-out rows of SNIPS and HWU. Slots lose a point in two epochs.
    recipe.learningRate *= 1.5;
    return {recipe, hasSlots ? 0.45 : 0.25};
}

/// Under either paper's preset, a parser takes the settings of Stengel-Eskin et al. 2022, appendix
/// B. They train until dev stops rising; the graph parser's rate is the peak of their schedule.
Recipe parserRecipe(const RunSpec& spec, double effort, double epochLength) {
    const bool isGraph = spec.parser == "graph";
    Recipe recipe{.batchSize = 32, .learningRate = 3e-3, .weightDecay = 0.1, .earliestChoice = 1};
    // Less data needs more passes.
    const double epochs = (isGraph ? 20 : 12) * std::pow(12'000 / epochLength, 0.4);
    recipe.epochs = static_cast<int>(
        std::lround(effort * std::min(std::max(epochs, 16'000 / epochLength), 300.0)));
    if (usesPaperPreset(spec)) {
        recipe = {.epochs = 60,
                  .batchSize = 32,
                  .learningRate = isGraph ? 5e-4 : 1e-3,
                  .weightDecay = 3e-9,
                  .earliestChoice = 0};
        if (!isGraph) recipe.decayPerEpoch = 1;
    }
    if (isPretrained(spec.encoder) && spec.tune != "frozen") {
        const double rate =
            usesPaperPreset(spec) ? 1e-5 : tuningRate(transformerConfigOf(spec.encoder)) / 2;
        recipe.freshFactor = std::exchange(recipe.learningRate, rate) / rate;
    }
    return recipe;
}

Recipe jointRecipe(const RunSpec& spec, const Dataset& dataset, const Rows& training, double effort,
                   double epochLength) {
    const bool hasSlots = std::ranges::any_of(
        training, [&dataset](std::size_t row) { return !dataset.examples[row].slots.empty(); });
    auto [recipe, share] = usualRecipe(spec, training.size(), hasSlots);
    recipe.epochs = static_cast<int>(std::lround(
        effort * share * usualEpochs(static_cast<double>(training.size()), epochLength, hasSlots)));
    return recipe;
}

Schedule withOverrides(const RunSpec& spec, Recipe recipe, std::vector<double> draws) {
    recipe.epochs = spec.epochs.value_or(std::max(recipe.epochs, 1));
    recipe.batchSize = spec.batchSize.value_or(recipe.batchSize);
    recipe.learningRate = spec.learningRate.value_or(recipe.learningRate);
    const std::int64_t rowsPerStep = recipe.batchSize * recipe.batchesPerStep;
    recipe.stepsPerEpoch =
        (static_cast<std::int64_t>(epochLength(draws)) + rowsPerStep - 1) / rowsPerStep;
    return {recipe, std::move(draws)};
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

bool usesPaperPreset(const RunSpec& spec) {
    return rowNamed(presets, "preset", spec.preset).fixed != nullptr;
}

Schedule scheduleFor(const RunSpec& spec, const Dataset& dataset, const Rows& training) {
    // Rows with their own vectors are not copies of each other, whatever their texts.
    std::vector<double> draws = spec.encoder == vectorsEncoder
                                    ? std::vector<double>(training.size(), 1)
                                    : expectedDraws(dataset, training, usesPaperPreset(spec));
    const Preset& preset = rowNamed(presets, "preset", spec.preset);
    const auto length = static_cast<double>(epochLength(draws));
    Recipe recipe = spec.task() == TaskKind::Intents
                        ? jointRecipe(spec, dataset, training, preset.effort, length)
                        : parserRecipe(spec, preset.effort, length);
    repeatKeptRows(spec, dataset, training, draws);

    if (preset.fixed != nullptr && spec.task() == TaskKind::Intents) recipe = *preset.fixed;
    // This remedy may not use the symbol's dev rows, not even to choose a checkpoint.
    if (spec.remedy == recommendedRemedy) recipe.earliestChoice = 1;
    return withOverrides(spec, recipe, std::move(draws));
}

Schedule contrastiveSchedule(const RunSpec& spec, std::size_t examples) {
    const double effort = rowNamed(presets, "preset", spec.preset).effort;
    const double epochs = std::clamp(6000.0 / static_cast<double>(examples), 2.0, 5.0);
    return withOverrides(
        spec,
        {.epochs = static_cast<int>(std::lround(effort * epochs)),
         .batchSize = 48,
         .learningRate = std::min(2e-4, 2 * tuningRate(transformerConfigOf(spec.encoder))),
         .weightDecay = 0.01},
        std::vector<double>(examples, 1));
}

}  // namespace tailscope
