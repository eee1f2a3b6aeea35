#include "core/learn/nn/transformer/plain_layer.h"

#include <cmath>

#include "core/learn/nn/tensor/layers.h"

namespace tailscope {

Tensor layerNorm(const Tensor& rows, const Affine& weights, const TransformerConfig& config) {
    return at::layer_norm(rows, {rows.size(1)}, weights.weight, weights.bias, config.epsilon);
}

Tensor activate(const Tensor& values, kernels::Activation kind) {
    if (kind == kernels::Activation::Relu) return values.relu();
    return at::gelu(values, kind == kernels::Activation::Gelu ? "none" : "tanh");
}

PlainLayer::PlainLayer(const TransformerConfig& config, const Sequences& sequences,
                       at::Device device, bool bf16)
    : config_(&config), bf16_(bf16) {
    const Tensor starts = tensorOf(sequences.starts).to(device).unsqueeze(1);
    const Tensor places = at::arange(std::ranges::max(sequences.positions) + 1, starts.options());
    const Tensor rows = starts.slice(0, 0, -1) + places;
    const Tensor isPadding = rows >= starts.slice(0, 1);
    padded_ = rows.masked_fill(isPadding, 0);
    packed_ = isPadding.logical_not().flatten().nonzero().flatten();
    hidden_ =
        config.isCausal() ? places > places.unsqueeze(1) : isPadding.unsqueeze(1).unsqueeze(1);
}

Tensor PlainLayer::linear(const Tensor& input, const Affine& weights) const {
    if (!bf16_) return at::addmm(weights.bias, input, weights.weight);
    return input.to(at::kBFloat16).mm(weights.weight.to(at::kBFloat16)) + weights.bias;
}

// Hand-written, since LibTorch's fused attention draws its dropout from the global generator.
Tensor PlainLayer::attend(const Tensor& queries, Random* random) const {
    const std::vector<Tensor> parts =
        queries.index_select(0, padded_.flatten())
            .view({padded_.size(0), padded_.size(1), 3, config_->heads, -1})
            .permute({2, 0, 3, 1, 4})
            .unbind();
    const Tensor scores = parts[0].matmul(parts[1].transpose(2, 3)) / std::sqrt(parts[0].size(3));
    const Tensor weights = scores.masked_fill(hidden_, -INFINITY).softmax(3);
    return dropout(weights, config_->attentionDropout, random)
        .matmul(parts[2])
        .transpose(1, 2)
        .reshape({-1, config_->width})
        .index_select(0, packed_);
}

Tensor PlainLayer::operator()(const LayerWeights& weights, const Tensor& input,
                              Random* random) const {
    const auto block = [&](const Tensor& rows, const Affine& norm, const auto& branch) {
        if (config_->isCausal()) return rows + branch(layerNorm(rows, norm, *config_));
        return layerNorm(rows + dropout(branch(rows), config_->dropout, random), norm, *config_);
    };
    const Tensor middle = block(input, weights.firstNorm, [&](const Tensor& rows) {
        return linear(attend(linear(rows, weights.queries), random), weights.mix);
    });
    return block(middle, weights.secondNorm, [&](const Tensor& rows) {
        return linear(activate(linear(rows, weights.up), config_->activation), weights.down);
    });
}

}  // namespace tailscope
