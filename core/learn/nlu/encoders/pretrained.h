#pragma once

#include "core/learn/nlu/encoders/encoder.h"
#include "core/learn/nn/transformer/frozen.h"

namespace tailscope {

std::unique_ptr<Vocabulary> learnPretrainedVocabulary(const EncoderSettings& settings,
                                                      const std::vector<Sentence>& training,
                                                      const Task& task);
std::unique_ptr<Vocabulary> loadPretrainedVocabulary(const EncoderSettings& settings,
                                                     const TensorMap& saved);

/// A small network over a frozen model's features. `frozen` must outlive it.
std::unique_ptr<Encoder> makeFrozenHead(Parameters& parameters, const std::string& name,
                                        const FrozenLayers& frozen, std::int64_t width,
                                        bool withTokens);

/// A frozen model's features, unchanged. A token's vector is the mean over its subwords.
std::unique_ptr<Encoder> makeBareFeatures(const FrozenLayers& frozen, std::int64_t width);

/// Fine-tuned layers, on top of either trainable embeddings or frozen layers.
std::unique_ptr<Encoder> makeTunedEncoder(Stack stack, std::optional<Embeddings> embeddings,
                                          const FrozenLayers* frozen, std::int64_t width,
                                          bool withTokens);

}  // namespace tailscope
