#include "core/learn/nlu/predictor.h"

#include <fmt/format.h>

#include "core/analysis/metrics/evaluation.h"
#include "core/learn/few_shot/few_shot_model.h"
#include "core/learn/inspect/inspection.h"
#include "core/learn/nlu/methods/masks.h"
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

Predictor::Predictor(const fs::path& weights, int threads, std::optional<Threshold> threshold)
    : threshold_(std::move(threshold)) {
    openModel(weights, [&](const ModelFile& file) {
        if (file.isParser()) {
            throw InputError(
                "This model is a parser, and gives no intents. Try it with `predict`, or on the "
                "Programs page.");
        }
        if (const auto saved = file.about().find("threshold"); saved != file.about().end())
            threshold_ = {saved->at("confidence"), saved->at("out_of_scope")};
        if (file.isFewShot())
            fewShot_ = std::make_shared<const FewShotModel>(FewShotModel::load(file, false));
        if (!fewShot_ || file.hasJointNetwork()) model_ = std::make_shared<Model>(file);
        threads_ = resolveEncoder({.encoder = file.encoder().name, .threads = threads}).threads;
    });
}

TokenMasks Predictor::masksOf(const std::string& text) const {
    const Masks* masks = model_ ? model_->method().masks() : nullptr;
    if (masks == nullptr || !model_->labels().hasSlots()) {
        throw InputError(
            "This model has no slot masks. Train dmg, dmg++ or combined on data with slots.");
    }
    useThreads(threads_);
    const at::NoGradGuard noGradients;
    const Input input = model_->read({&text, 1}).front();
    const Tensor tokens = model_->method().encode({&input}, Packing({&input})).tokens;
    TokenMasks result{input.tokens, model_->labels().segments};
    for (const Tensor& ofSegment : masks->slotProbabilities(tokens).unbind())
        result.on.push_back(gridOf(ofSegment.expand_as(tokens)));
    return result;
}

std::vector<Reading> Predictor::readSome(std::span<const std::string> texts, const Task& task,
                                         std::size_t guesses) const {
    std::vector<Reading> readings = model_
                                        ? model_->predict(model_->read(texts, task), task, guesses)
                                        : std::vector<Reading>(texts.size());
    if (!fewShot_) return readings;
    auto intents = fewShot_->predict(fewShot_->featuresOf(texts, task), task, guesses);
    for (std::size_t at = 0; at < texts.size(); ++at) readings[at].intents = std::move(intents[at]);
    return readings;
}

std::vector<Reading> Predictor::read(const std::vector<std::string>& texts, const Task& task,
                                     std::size_t guesses) const {
    constexpr std::size_t textsAtOnce = 4096;  // Inputs are 50 times the size of their text.
    useThreads(threads_);
    std::vector<Reading> readings;
    readings.reserve(texts.size());
    while (readings.size() < texts.size()) {
        task.advance("Predicting",
                     static_cast<double>(readings.size()) / static_cast<double>(texts.size()));
        const auto rest = std::span(texts).subspan(readings.size());
        std::ranges::move(
            readSome(rest.first(std::min(textsAtOnce, rest.size())), {task.stop}, guesses),
            std::back_inserter(readings));
    }
    for (Reading& reading : readings) {
        const Prediction guess{.intent = reading.intents[0].intent,
                               .confidence = reading.intents[0].confidence};
        reading.isSure = !isDeclined(guess, threshold_ ? threshold_->confidence : defaultThreshold);
        reading.intent = reading.isSure || !threshold_ ? guess.intent : threshold_->outOfScope;
        if (!reading.isSure && threshold_) reading.slots.clear();
    }
    return readings;
}

}  // namespace tailscope
