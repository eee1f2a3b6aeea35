#pragma once

#include "core/learn/few_shot/examples.h"
#include "core/learn/nn/transformer/sentence_encoder.h"
#include "core/learn/train/loop.h"

namespace tailscope {

/// Fine-tunes the encoder's top layers, so that each example's embedding is nearer to its own
/// intent's prototype than to any other. `embeddings` are the examples' before tuning.
LoopResult tuneContrastively(SentenceEncoder& encoder, const LabelledTexts& examples,
                             const Tensor& embeddings, const RunSpec& spec,
                             const LoopOptions& options, const Task& task);

}  // namespace tailscope
