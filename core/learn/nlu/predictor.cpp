#include "core/learn/nlu/predictor.h"

#include <fmt/format.h>

#include "core/analysis/metrics/evaluation.h"
#include "core/learn/few_shot/few_shot_model.h"
#include "core/learn/inspect/inspection.h"
#include "core/learn/nlu/methods/masks.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/model_folders.h"

namespace tailscope {

namespace fs = std::filesystem;

void saveModelFolder(const fs::path& weights, const fs::path& folder,
                     const std::optional<Threshold>& threshold) try {
    const fs::path pretrained = pretrainedFolderOf(weights);
    const ModelFile file(weights);
    std::ignore = file.encoder();  // Throws if that folder is missing.
    fs::create_directories(folder);
    Json about = file.about();
    if (!pretrained.empty()) {
        copyModel(pretrained, folder / pretrained.filename());
        dropLocalPaths(folder / pretrained.filename());
        about["encoder"] = pretrained.filename().string();
    }
    if (threshold)
        about["threshold"] = {{"confidence", threshold->confidence},
                              {"out_of_scope", threshold->outOfScope}};
    TensorFile{file.tensors().under(""), {{"tailscope", about.dump()}}}.write(
        folder / ModelFile::nameInFolder);
} catch (const fs::filesystem_error& error) {
    throw InputError(fmt::format("Cannot write {}: {}.", folder.string(), error.code().message()));
}

namespace {

/// With both parts, the network gives only the slots.
struct TrainedModel : IntentModel {
    std::shared_ptr<Model> network;
    std::optional<FewShotModel> fewShot;
    int threads = 0;

    [[nodiscard]] std::vector<Reading> readSome(std::span<const std::string> texts,
                                                const Task& task, std::size_t guesses) const {
        std::vector<Reading> readings =
            network ? network->predict(network->read(texts, task), task, guesses)
                    : std::vector<Reading>(texts.size());
        if (!fewShot) return readings;
        auto intents = fewShot->predict(fewShot->featuresOf(texts, task), task, guesses);
        for (std::size_t at = 0; at < texts.size(); ++at)
            readings[at].intents = std::move(intents[at]);
        return readings;
    }

    [[nodiscard]] std::vector<Reading> read(std::span<const std::string> texts, const Task& task,
                                            std::size_t guesses) const override {
        constexpr std::size_t textsAtOnce = 4096;  // Inputs are 50 times the size of their text.
        useThreads(threads);
        keepFreedMemory();
        std::vector<Reading> readings;
        readings.reserve(texts.size());
        while (readings.size() < texts.size()) {
            task.advance("Predicting",
                         static_cast<double>(readings.size()) / static_cast<double>(texts.size()));
            const auto rest = texts.subspan(readings.size());
            std::ranges::move(
                readSome(rest.first(std::min(textsAtOnce, rest.size())), {task.stop}, guesses),
                std::back_inserter(readings));
        }
        return readings;
    }
};

}  // namespace

Predictor::Predictor(const fs::path& weights, int threads, std::optional<Threshold> threshold,
                     Precision precision) {
    const bool int8 = precision == Precision::Int8;
    auto model = std::make_shared<TrainedModel>();
    openModel(weights, [&](const ModelFile& file) {
        if (file.isParser()) {
            throw InputError(
                "This model is a parser, and gives no intents. Try it with `predict`, or on the "
                "Programs page.");
        }
        if (const auto saved = file.about().find("threshold"); saved != file.about().end())
            threshold = {saved->at("confidence"), saved->at("out_of_scope")};
        if (file.isFewShot()) model->fewShot = FewShotModel::load(file, false, int8);
        if (!model->fewShot || file.hasJointNetwork())
            model->network = std::make_shared<Model>(file, int8);
        model->threads =
            resolveEncoder({.encoder = file.encoder().name, .threads = threads}).threads;
    });
    model_ = std::move(model);
    if (threshold)
        std::tie(threshold_, outOfScope_) = std::tie(threshold->confidence, threshold->outOfScope);
}

TokenMasks Predictor::masksOf(const std::string& text) const {
    const auto* trained = dynamic_cast<const TrainedModel*>(model_.get());
    Model* network = trained != nullptr ? trained->network.get() : nullptr;
    const Masks* masks = network != nullptr ? network->method().masks() : nullptr;
    if (masks == nullptr || !network->labels().hasSlots()) {
        throw InputError(
            "This model has no slot masks. Train dmg, dmg++ or combined on data with slots.");
    }
    useThreads(trained->threads);
    const at::NoGradGuard noGradients;
    const Input input = network->read({&text, 1}).front();
    const Tensor tokens = network->method().encode({&input}, Packing({&input})).tokens;
    TokenMasks result{input.tokens, network->labels().domains};
    for (const Tensor& ofSegment : masks->slotProbabilities(tokens).unbind())
        result.on.push_back(gridOf(ofSegment.expand_as(tokens)));
    return result;
}

std::vector<Reading> Predictor::read(const std::vector<std::string>& texts, const Task& task,
                                     std::size_t guesses) const {
    std::vector<Reading> readings = model_->read(texts, task, guesses);
    for (Reading& reading : readings) {
        IntentGuess& best = reading.intents[0];
        Prediction guess{.intent = best.intent, .declined = reading.declined};
        if (reading.hasConfidence) guess.confidence = best.confidence;
        const bool declines = reading.hasIntent && isDeclined(guess, threshold_);
        reading.isSure = !declines && (threshold_ || best.confidence >= defaultThreshold);
        reading.intent = declines ? outOfScope_ : best.intent;
        if (declines) reading.slots.clear();
        if (best.intent.empty()) best.intent = reading.intent;
    }
    return readings;
}

}  // namespace tailscope
