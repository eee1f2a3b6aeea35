#include "core/learn/few_shot/few_shot_model.h"

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {

FewShotModel FewShotModel::load(const ModelFile& file, bool caches, bool int8) {
    const Json& about = file.about().at(ModelFile::fewShotKey);
    const std::vector<std::string> intents = about.at("intents");
    FewShotModel model{.intents = intents,
                       .tunedLayers = about.at("tuned_layers"),
                       .space = FeatureSpace(file.tensors().under("space.")),
                       .classifier = {file.tensors().under("classifier."), std::ssize(intents)},
                       .calibration = {about.at("slope"), about.at("shift"), about.at("threshold")},
                       .outOfScope = about.at("out_of_scope"),
                       .boosts = about.at("boosts")};
    if (!model.boosts.empty() && model.boosts.size() != intents.size())
        throw Error("The saved boosts do not match the intents.");
    if (const std::string name = file.encoder().name; isPretrained(name)) {
        model.encoder = std::make_shared<SentenceEncoder>(name, Compute{.int8 = int8},
                                                          model.tunedLayers, caches, Task());
        file.tensors().readInto(model.encoder->parameters().weights());
    }
    return model;
}

void FewShotModel::addTo(ModelContents& contents) const {
    contents.about[ModelFile::fewShotKey] = {{"intents", intents},
                                             {"tuned_layers", tunedLayers},
                                             {"slope", calibration.slope},
                                             {"shift", calibration.shift},
                                             {"threshold", calibration.threshold},
                                             {"out_of_scope", outOfScope},
                                             {"boosts", boosts}};
    contents.file.add("space.", space.save());
    contents.file.add("classifier.", classifier.save());
    if (!encoder) return;
    contents.file.add("", encoder->parameters().weights());
    contents.pretrained = encoder->folder();
}

TextFeatures FewShotModel::featuresOf(std::span<const std::string> texts, const Task& task) const {
    return space.of(texts, encoder ? encoder->embed(texts, task) : Tensor(), task);
}

std::vector<std::vector<IntentGuess>> FewShotModel::predict(const TextFeatures& texts,
                                                            const Task& task,
                                                            std::size_t guesses) const {
    const auto wanted = static_cast<std::int64_t>(std::min(guesses, intents.size()));
    const TopScores top =
        classifier.score(texts, task, std::max(wanted, KernelClassifier::usualRanks));
    return transformed(firstIndices(top.size()),
                       [&](std::int64_t text) { return guessesFrom(top, text, guesses); });
}

std::vector<IntentGuess> FewShotModel::guessesFrom(const TopScores& top, std::int64_t text,
                                                   std::size_t guesses) const {
    std::vector<std::pair<float, std::int64_t>> ranked;
    for (const std::int64_t label : top.labelsOf(text)) {
        const float boost = boosts.empty() ? 1 : boosts[label];
        ranked.emplace_back(label == outOfScope ? -1 : boost * top.scoresOf(text)[ranked.size()],
                            label);
    }
    std::ranges::stable_sort(ranked, std::greater(), [](const auto& each) { return each.first; });
    std::vector<float> scores = transformed(ranked, [](const auto& each) { return each.first; });
    // A confidence does not depend on how many guesses are asked for.
    scores.resize(std::min<std::size_t>(scores.size(), KernelClassifier::usualRanks));
    std::vector<double> confidences = calibration.confidences(scores);
    confidences.resize(std::min(guesses, ranked.size()));
    std::vector<IntentGuess> best;
    best.reserve(confidences.size());
    for (const double confidence : confidences)
        best.push_back({intents[ranked[best.size()].second], confidence});
    return best;
}

}  // namespace tailscope
