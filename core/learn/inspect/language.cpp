#include "core/learn/inspect/language.h"

#include <fmt/format.h>

#include "core/learn/nn/tensor/products.h"
#include "core/learn/nn/transformer/plain_layer.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "core/learn/nn/transformer/transformer.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/resolve.h"

namespace tailscope {
namespace {

constexpr std::size_t subwordsPerBatch = 384;  // Kept small: each has a logit per vocabulary entry.

Compute computeFor(const std::string& model) {
    const RunSpec resolved = resolveEncoder({.encoder = model});
    useThreads(resolved.threads);
    return {.device = deviceNamed(resolved.device)};
}

/// The log probability of each token in `next`, given the hidden state in the same row.
Tensor logProbabilities(const Tensor& rows, const Tensor& words, const Tensor& next) {
    const Tensor scores = rows.is_cpu() ? product(rows, words.t()) : rows.mm(words.t());
    return scores.log_softmax(1).gather(1, next.to(rows.device()).unsqueeze(1)).cpu();
}

}  // namespace

std::vector<Likelihood> likelihoodsOf(const std::string& model,
                                      const std::vector<std::string>& texts, const Task& task) {
    if (!isPretrained(model) || !transformerConfigOf(model, task).isCausal()) {
        throw InputError(
            fmt::format("{} does not predict the next word. Choose a GPT-2 model, such as "
                        "openai-community/gpt2 or distilbert/distilgpt2.",
                        model));
    }
    const at::NoGradGuard noGradients;
    const Pretrained files(model, task);
    const TransformerConfig& config = files.config();
    const Compute compute = computeFor(model);
    const Embeddings embeddings(config, files.embeddings(), compute.device);
    const Stack stack(config, files.layers(0, config.layers), compute);
    const Tensor words = embeddings.weights().words.to(compute.device, at::kFloat);

    std::vector<Likelihood> all(texts.size());
    for (std::size_t end = 0; end < texts.size();) {
        task.advance("Scoring the texts",
                     static_cast<double>(end) / static_cast<double>(texts.size()));
        Sequences batch;
        std::vector<std::int64_t> next;
        std::vector<std::size_t> owners;
        for (; end < texts.size() && next.size() < subwordsPerBatch; ++end) {
            std::vector<std::int32_t> ids{config.startPiece};
            for (const Piece& piece : files.tokenizer().cut(texts[end])) {
                if (std::ssize(ids) <= config.longest) ids.push_back(piece.id);
            }
            if (ids.size() == 1) continue;
            batch.add(std::span(ids).first(ids.size() - 1));
            next.insert(next.end(), ids.begin() + 1, ids.end());
            owners.resize(next.size(), end);
        }
        if (next.empty()) continue;
        const Tensor rows = layerNorm(stack(embeddings(batch, nullptr), batch, nullptr),
                                      embeddings.weights().norm, config);
        const Tensor scores = logProbabilities(rows, words, tensorOf(next));
        for (std::size_t at = 0; at < owners.size(); ++at) {
            all[owners[at]].logProbability += elementsOf(scores)[at];
            ++all[owners[at]].pieces;
        }
    }
    return all;
}

}  // namespace tailscope
