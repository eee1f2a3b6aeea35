// Tokenisation for a pretrained model, and the choice of which layers are fine-tuned.

#include <set>

#include "core/learn/nlu/encoders/pretrained.h"
#include "core/learn/nn/transformer/pieces.h"

namespace tailscope {
namespace {

class PretrainedVocabulary : public Vocabulary {
public:
    PretrainedVocabulary(const EncoderSettings& settings, bool isForTraining, const Task& task)
        : settings_(settings),
          model_(std::make_shared<const Pretrained>(settings.name, task)),
          compute_{
              .device = deviceNamed(settings.device), .bf16 = settings.bf16, .int8 = settings.int8},
          frozenLayers_(frozenLayersOf(settings.tune, model_->config(), settings.name)) {
        if (!frozenLayers_) return;
        const CachedFeatures ofAll =
            settings.withTokens ? CachedFeatures::Summary : CachedFeatures::Sentence;
        frozen_.emplace(model_, *frozenLayers_, isFrozen() ? ofAll : CachedFeatures::Pieces,
                        compute_, isForTraining);
    }

    void learnWords(const std::vector<Sentence>& training, const Task& task) {
        if (frozen_) return;
        std::set<std::int64_t> ids;
        for (const Sentence& sentence : training) {
            task.throwIfStopped();
            for (const std::int32_t id : read(sentence).ids) ids.insert(id);
        }
        words_.assign(ids.begin(), ids.end());
    }

    void loadWords(const TensorMap& saved) {
        const auto ids = elementsOf<const std::int64_t>(saved.at("words"));
        words_.assign(ids.begin(), ids.end());
    }

    [[nodiscard]] Input read(const Sentence& sentence) const override {
        if (isFrozen() && !settings_.withTokens) {
            Input input = tokenizeForEmbedding(*model_, sentence.text);
            input.tokens = sentence.tokens;
            return input;
        }
        return tokenizeInput(model_->tokenizer(), sentence, model_->config().longest,
                             settings_.withTokens);
    }

    void complete(std::span<Input> inputs, const Task& task) const override {
        if (frozen_) frozen_->fill(inputs, task);
    }

    std::unique_ptr<Encoder> makeEncoder(Parameters& parameters, const std::string& name,
                                         bool withTokens) const override {
        const TransformerConfig& config = model_->config();
        if (isFrozen() && settings_.isBare) return makeBareFeatures(*frozen_, config.width);
        if (isFrozen()) return makeFrozenHead(parameters, name, *frozen_, config.width, withTokens);
        Stack stack(config, model_->layers(frozenLayers_.value_or(0), config.layers), compute_);
        stack.learn(parameters, name);
        std::optional<Embeddings> embeddings;
        if (!frozen_) {
            embeddings.emplace(config, model_->embeddings(), compute_.device);
            embeddings->learn(parameters, name, words_);
        }
        return makeTunedEncoder(std::move(stack), std::move(embeddings),
                                frozen_ ? &*frozen_ : nullptr, config.width, withTokens);
    }

    [[nodiscard]] TensorMap save() const override { return {{"words", tensorOf(words_)}}; }
    [[nodiscard]] std::filesystem::path pretrainedFolder() const override {
        return model_->folder();
    }

private:
    [[nodiscard]] bool isFrozen() const { return frozenLayers_ == model_->config().layers; }

    EncoderSettings settings_;
    std::shared_ptr<const Pretrained> model_;
    Compute compute_;
    std::optional<std::int64_t> frozenLayers_;
    std::optional<FrozenLayers> frozen_;
    std::vector<std::int64_t> words_;  ///< The subword ids that occur in the training rows.
};

}  // namespace

std::unique_ptr<Vocabulary> learnPretrainedVocabulary(const EncoderSettings& settings,
                                                      const std::vector<Sentence>& training,
                                                      const Task& task) {
    auto vocabulary = std::make_unique<PretrainedVocabulary>(settings, true, task);
    vocabulary->learnWords(training, task);
    return vocabulary;
}

std::unique_ptr<Vocabulary> loadPretrainedVocabulary(const EncoderSettings& settings,
                                                     const TensorMap& saved) {
    auto vocabulary = std::make_unique<PretrainedVocabulary>(settings, false, Task{});
    vocabulary->loadWords(saved);
    return vocabulary;
}

}  // namespace tailscope
