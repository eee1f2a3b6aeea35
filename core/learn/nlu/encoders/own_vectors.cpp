#include "core/learn/nlu/encoders/own_vectors.h"

#include <fmt/format.h>

#include "core/data/vectors.h"

namespace tailscope {
namespace {

/// One hidden layer over the standardised vector. Both are passed on, so that the heads can also be
/// linear in the vector.
class VectorNetwork : public Encoder {
public:
    VectorNetwork(Parameters& parameters, const std::string& name, Tensor mean, Tensor scale)
        : mean_(std::move(mean)),
          scale_(std::move(scale)),
          hidden_(parameters, name + ".hidden", mean_.numel(), units) {}

    [[nodiscard]] std::int64_t sentenceWidth() const override { return mean_.numel() + units; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return 0; }

    Encoding encode(const Inputs& inputs, const Packing& /*packing*/,
                    Random* random) const override {
        std::vector<float> numbers;
        for (const Input* input : inputs)
            numbers.insert(numbers.end(), input->vector.begin(), input->vector.end());
        const Tensor rows = dropout((tensorOf(numbers).view({-1, mean_.numel()}) - mean_) * scale_,
                                    dropoutRate, random);
        return {at::cat({rows, dropout(hidden_(rows).relu(), dropoutRate, random)}, 1)};
    }

private:
    static constexpr std::int64_t units = 256;
    static constexpr double dropoutRate = 0.1;

    Tensor mean_;
    Tensor scale_;
    Linear hidden_;
};

class OwnVectors : public Vocabulary {
public:
    OwnVectors(Tensor mean, Tensor scale) : mean_(std::move(mean)), scale_(std::move(scale)) {}

    [[nodiscard]] Input read(const Sentence& sentence) const override {
        Input input{.tokens = sentence.tokens, .vector = vectorIn(sentence.text)};
        if (std::ssize(input.vector) != mean_.numel())
            throw InputError(
                fmt::format("This model reads vectors, and not text. Give it a list of {} numbers, "
                            "as in [0.5, -1, …].",
                            mean_.numel()));
        return input;
    }

    std::unique_ptr<Encoder> makeEncoder(Parameters& parameters, const std::string& name,
                                         bool /*withTokens*/) const override {
        return std::make_unique<VectorNetwork>(parameters, name, mean_, scale_);
    }

    [[nodiscard]] TensorMap save() const override { return {{"mean", mean_}, {"scale", scale_}}; }

private:
    Tensor mean_;
    Tensor scale_;
};

}  // namespace

std::unique_ptr<Vocabulary> learnOwnVectors(const std::vector<Sentence>& training,
                                            const Task& task) {
    std::vector<float> numbers;
    for (const Sentence& sentence : training) {
        task.throwIfStopped();
        std::ranges::copy(vectorIn(sentence.text), std::back_inserter(numbers));
    }
    const Tensor rows = tensorOf(numbers).view({std::ssize(training), -1}).to(at::kDouble);
    const Tensor variances = (rows - rows.mean(0)).square().mean(0);
    // A dimension that hardly varies in training must not be blown up.
    const Tensor scale = (variances + 0.1 * variances.mean() + 1e-30).rsqrt();
    return std::make_unique<OwnVectors>(rows.mean(0).to(at::kFloat), scale.to(at::kFloat));
}

std::unique_ptr<Vocabulary> loadOwnVectors(const TensorMap& saved) {
    return std::make_unique<OwnVectors>(saved.at("mean").clone(), saved.at("scale").clone());
}

}  // namespace tailscope
