#pragma once

#include "core/base/random.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/sequences.h"
#include "core/learn/nn/transformer/weights.h"

namespace tailscope {

/// A transformer layer in LibTorch's own operations, for one batch. It is the reference for the
/// fused layer, and runs on any device. GPT-2 and ModernBERT have no other.
class PlainLayer {
public:
    PlainLayer(const TransformerConfig& config, const Sequences& sequences, at::Device device,
               bool bf16);

    Tensor operator()(const LayerWeights& weights, const Tensor& input, Random* random) const;

private:
    [[nodiscard]] Tensor linear(const Tensor& input, const Affine& weights) const;
    Tensor attend(const Tensor& queries, const LayerWeights& weights, Random* random) const;

    const TransformerConfig* config_;
    bool bf16_;
    Tensor padded_;   ///< [text, position]: the subword's row, or any row in the padding.
    Tensor packed_;   ///< Each subword's index in the flattened `padded_`.
    Tensor offsets_;  ///< [query, key]: the key's position minus the query's.
    Tensor hidden_;   ///< The attention mask: true where a query may not attend.
};

Tensor layerNorm(const Tensor& rows, const Affine& weights, const TransformerConfig& config);
Tensor activate(const Tensor& values, kernels::Activation kind);

}  // namespace tailscope
