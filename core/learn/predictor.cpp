#include "core/learn/predictor.h"

#include <format>
#include <fstream>
#include <tuple>

#include "core/base/files.h"
#include "core/learn/inspection.h"
#include "core/learn/methods/masks.h"
#include "core/learn/model_folders.h"
#include "core/learn/settle.h"

namespace tailscope {

namespace fs = std::filesystem;

void saveModelFolder(const fs::path& weights, const fs::path& folder) try {
    if (fs::exists(folder) && !(fs::is_directory(folder) && fs::is_empty(folder)))
        throw InputError(std::format("{} is there already. Name a new folder.", folder.string()));
    const fs::path pretrained = pretrainedFolderOf(weights);
    std::ignore = ModelFile(weights).encoder();  // Throws if that folder is missing.
    fs::create_directories(folder);
    if (!pretrained.empty()) copyModel(pretrained, folder / pretrained.filename());
    writeFile(folder / ModelFile::nameInFolder, [&weights](std::ostream& out) {
        out << std::ifstream(weights, std::ios::binary).rdbuf();
    });
} catch (const fs::filesystem_error& error) {
    throw InputError(std::format("Cannot write {}: {}.", folder.string(), error.code().message()));
}

Predictor::Predictor(const fs::path& weights, int threads) {
    openModel(weights, [&](const ModelFile& file) {
        if (file.isParser()) {
            throw InputError(
                "This model is a parser, and gives no intents. Try it with `predict`, or on the "
                "Programs page.");
        }
        model_ = std::make_shared<Model>(file);
        threads_ = settleEncoder({.encoder = model_->encoder(), .threads = threads}).threads;
    });
}

TokenMasks Predictor::masksOf(const std::string& text) const {
    const Masks* masks = model_->method().masks();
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
        const std::vector<Input> inputs =
            model_->read(rest.first(std::min(textsAtOnce, rest.size())), {task.stop});
        std::ranges::move(model_->predict(inputs, task, guesses), std::back_inserter(readings));
    }
    return readings;
}

}  // namespace tailscope
