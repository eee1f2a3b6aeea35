#include "core/learn/predictor.h"

#include <format>

#include "core/learn/inspection.h"
#include "core/learn/methods/masks.h"

namespace tailscope {

Predictor::Predictor(const std::filesystem::path& weights) {
    useThreads(1);
    const TensorFile file = TensorFile::read(weights);
    try {
        model_ = std::make_shared<Model>(file);
    } catch (const Error&) {
        throw;
    } catch (const std::exception&) {
        throw Error(std::format("{} is damaged, or is not a Tailscope model.", weights.string()));
    }
}

TokenMasks Predictor::masksOf(const std::string& text) const {
    const Masks* masks = model_->method().masks();
    if (masks == nullptr || !model_->labels().hasSlots()) {
        throw InputError(
            "This model has no slot masks. Train dmg, dmg++ or combined on data with slots.");
    }
    useThreads(1);
    const at::NoGradGuard noGradients;
    const Input input = model_->read(text);
    const Tensor tokens = model_->method().encode({&input}, Packing({&input})).tokens;
    TokenMasks result{input.tokens, model_->labels().segments};
    for (const Tensor& ofSegment : masks->slotProbabilities(tokens).unbind())
        result.on.push_back(gridOf(ofSegment.expand_as(tokens)));
    return result;
}

std::vector<Reading> Predictor::read(const std::vector<std::string>& texts,
                                     const Task& task) const {
    constexpr std::size_t textsAtOnce = 4096;  // Inputs are 50 times the size of their text.
    useThreads(1);
    std::vector<Reading> readings;
    readings.reserve(texts.size());
    while (readings.size() < texts.size()) {
        task.advance("Predicting",
                     static_cast<double>(readings.size()) / static_cast<double>(texts.size()));
        std::vector<Input> inputs;
        for (std::size_t at = readings.size(); at < texts.size() && inputs.size() < textsAtOnce;
             ++at) {
            inputs.push_back(model_->read(texts[at]));
        }
        std::ranges::move(model_->predict(inputs, task), std::back_inserter(readings));
    }
    return readings;
}

}  // namespace tailscope
