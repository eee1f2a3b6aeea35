#include "core/learn/nn/transformer/sentence_encoder.h"

#include <fmt/format.h>

#include "core/base/error.h"
#include "core/base/ranges.h"
#include "core/learn/nn/transformer/pieces.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {

SentenceEncoder::SentenceEncoder(const std::string& name, const Compute& compute,
                                 std::int64_t tunedLayers, bool caches, const Task& task)
    : model_(std::make_shared<const Pretrained>(name, task)),
      frozen_(model_, frozenLayersOf("frozen", model_->config(), name).value() - tunedLayers,
              tunedLayers > 0 ? CachedFeatures::Pieces : CachedFeatures::Sentence, compute,
              caches) {
    if (tunedLayers == 0) return;
    const TransformerConfig& config = model_->config();
    tuned_.emplace(config, model_->layers(config.layers - tunedLayers, config.layers), compute);
    tuned_->learn(parameters_, "embedder");
}

std::vector<Input> SentenceEncoder::read(std::span<const std::string> texts,
                                         const Task& task) const {
    std::vector<Input> inputs = transformed(texts, [&](const std::string& text) {
        task.throwIfStopped();
        return tokenizeForEmbedding(*model_, text);
    });
    frozen_.fill(inputs, task);
    return inputs;
}

Tensor SentenceEncoder::encode(const Inputs& inputs, Random* random) const {
    Tensor rows = frozen_.statesOf(inputs);
    if (tuned_) {
        Sequences sequences;
        for (const Input* input : inputs) sequences.add(input->ids);
        rows = model_->pooling()((*tuned_)(rows, sequences, random), sequences).cpu();
    }
    return rows / rows.norm(2, 1, true).clamp_min(1e-12);
}

Tensor SentenceEncoder::embed(std::span<const std::string> texts, const Task& task) const {
    constexpr std::size_t subwordsAtOnce = 768;
    const at::NoGradGuard noGradients;
    const double share = tuned_ ? 0.5 : 1;
    const std::vector<Input> inputs = read(texts, task.part(0, share));
    const Tensor embeddings = at::empty({std::ssize(texts), model_->config().width});
    for (std::int64_t done = 0; done < std::ssize(inputs);) {
        const double fraction = static_cast<double>(done) / static_cast<double>(inputs.size());
        if (tuned_) task.part(share, 1).advance("Encoding the texts", fraction);
        const std::int64_t first = done;
        Inputs batch;
        for (std::size_t subwords = 0; subwords < subwordsAtOnce && done < std::ssize(inputs);
             ++done) {
            batch.push_back(&inputs[done]);
            subwords += inputs[done].ids.size();
        }
        embeddings.slice(0, first, done).copy_(encode(batch));
    }
    if (!embeddings.isfinite().all().item<bool>()) {
        throw Error(
            fmt::format("The model in {} gives values that are not numbers. Its weights are "
                        "damaged; get it again.",
                        folder().string()));
    }
    return embeddings;
}

}  // namespace tailscope
