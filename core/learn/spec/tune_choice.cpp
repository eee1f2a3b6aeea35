#include "core/learn/spec/tune_choice.h"

#include <fmt/format.h>
#include <unordered_set>

#include "core/base/wording.h"
#include "core/hub/models.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/recipe.h"

namespace tailscope {
namespace {

/// The size of the data from which a network learns more than the few-shot learner. Both numbers
/// must be reached. docs/results/small-bots.md has the measurements.
struct Crossover {
    std::int64_t utterances;
    std::int64_t forEachIntent;
};

constexpr Crossover usualCrossover{1500, 50};
/// A sentence encoder's embeddings already separate intents well.
constexpr Crossover sentenceCrossover{10'000, 200};
/// Contrastive fine-tuning of more would take longer than a few minutes.
constexpr std::int64_t mostTunedContrastively = 2500;
/// With fewer, it overfits a sentence encoder to the training phrases.
constexpr std::int64_t fewestIntentsToContrast = 40;

}  // namespace

std::string networkSettingIn(const RunSpec& spec) {
    if (spec.task() == TaskKind::Programs) return "a parser";
    if (spec.encoder == vectorsEncoder) return "the encoder vectors";
    if (spec.method != RunSpec().method) return "the method " + spec.method;
    if (remedyNamed(spec.remedy).weighting != nullptr) return "the remedy " + spec.remedy;
    return usesPaperPreset(spec) ? "the preset " + spec.preset : "";
}

TuneChoice chooseTune(const RunSpec& spec, const Dataset& dataset) {
    const bool setsTheLoop =
        spec.epochs || spec.batchSize || spec.learningRate || spec.precision != RunSpec().precision;
    // A growth split is compared with other sizes and remedies, so all must use one learner.
    if (setsTheLoop || !spec.symbol.empty() || !networkSettingIn(spec).empty()) return {"all"};

    std::unordered_set<std::string> texts;
    std::unordered_set<std::string_view> intents;
    bool hasSlots = false;
    for (const std::size_t at : dataset.rowsOf(Split::Train)) {
        const Example& row = dataset.examples[at];
        if (row.intent.empty()) continue;
        texts.insert(normalise(row.text));
        intents.insert(row.intent);
        hasSlots = hasSlots || !row.slots.empty();
    }
    const std::int64_t utterances = std::ssize(texts);
    const auto reaches = [&](Crossover size) {
        return utterances >= std::max(size.utterances, size.forEachIntent * std::ssize(intents));
    };
    const auto chosen = [&](const char* tune, const char* title) {
        return TuneChoice{
            tune, fmt::format("For {} of {}, the default is {}.", counted(utterances, "utterance"),
                              counted(std::ssize(intents), "intent"), title)};
    };
    const TuneChoice fewShot = chosen(fewShotTune, "the few-shot learner");
    if (!isPretrained(spec.encoder))
        return reaches(usualCrossover) ? chosen("all", "a small network") : fewShot;

    TuneChoice whole = chosen("all", "to fine-tune the whole encoder");
    if (hasSlots && reaches(usualCrossover)) return whole;
    const bool embedsSentences = isSentenceModel(spec.encoder);
    // Whoever chooses a base-size encoder has chosen accuracy over time.
    const bool gainsByTuning =
        !embedsSentences || (std::ssize(intents) >= fewestIntentsToContrast &&
                             transformerConfigOf(spec.encoder).width > 512);
    if (utterances <= mostTunedContrastively && gainsByTuning)
        return chosen(contrastiveTune, "the few-shot learner after contrastive fine-tuning");
    // Only the few-shot learner's confidence falls with the distance from the training data.
    const bool declines = !dataset.traits.outOfScope.empty();
    return embedsSentences && (declines || !reaches(sentenceCrossover)) ? fewShot : whole;
}

}  // namespace tailscope
