#include "core/learn/nn/transformer/plain_layer.h"

#include <cmath>

#include "core/learn/nn/tensor/layers.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {

namespace {

/// Rotary position embeddings (Su et al. 2021), on [text, head, position, unit]: each pair of units
/// turns by an angle that is proportional to the position.
Tensor rotated(const Tensor& heads, double base) {
    const std::int64_t half = heads.size(3) / 2;
    const Tensor rates = at::pow(base, -at::arange(half, heads.options()) / half);
    const Tensor angles = at::outer(at::arange(heads.size(2), heads.options()), rates);
    const Tensor cosines = angles.cos();
    const Tensor sines = angles.sin();
    const Tensor first = heads.slice(3, 0, half);
    const Tensor second = heads.slice(3, half);
    return at::cat({first * cosines - second * sines, second * cosines + first * sines}, 3);
}

}  // namespace

Tensor layerNorm(const Tensor& rows, const Affine& weights, const TransformerConfig& config) {
    if (!weights.weight.defined()) return rows;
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
    offsets_ = places - places.unsqueeze(1);
    hidden_ = config.isCausal() ? offsets_ > 0 : isPadding.unsqueeze(1).unsqueeze(1);
}

Tensor PlainLayer::linear(const Tensor& input, const Affine& weights) const {
    if (weights.int8) return (*weights.int8)(input);
    // Our product is faster, and gives a row the same result in any batch.
    if (config_->isModern() && input.is_cpu() && !at::GradMode::is_enabled())
        return product(input.contiguous(), weights.weight, weights.bias);
    if (!bf16_) return at::addmm(weights.bias, input, weights.weight);
    return input.to(at::kBFloat16).mm(weights.weight.to(at::kBFloat16)) + weights.bias;
}

// Hand-written, since LibTorch's fused attention draws its dropout from the global generator.
Tensor PlainLayer::attend(const Tensor& queries, const LayerWeights& weights,
                          Random* random) const {
    std::vector<Tensor> parts = queries.index_select(0, padded_.flatten())
                                    .view({padded_.size(0), padded_.size(1), 3, config_->heads, -1})
                                    .permute({2, 0, 3, 1, 4})
                                    .unbind();
    if (const double base = weights.rotary.base; base > 0)
        parts = {rotated(parts[0], base), rotated(parts[1], base), parts[2]};
    Tensor scores = parts[0].matmul(parts[1].transpose(2, 3)) / std::sqrt(parts[0].size(3));
    if (weights.distanceBias.defined()) {
        scores =
            scores + weights.distanceBias.index_select(1, offsets_.flatten() + config_->longest - 1)
                         .view({-1, offsets_.size(0), offsets_.size(0)});
    }
    // Finite, since a query in the padding may have no key within its reach.
    if (weights.rotary.reach > 0)
        scores = scores.masked_fill(offsets_.abs() > weights.rotary.reach, -1e30);
    return dropout(scores.masked_fill(hidden_, -INFINITY).softmax(3), config_->attentionDropout,
                   random)
        .matmul(parts[2])
        .transpose(1, 2)
        .reshape({-1, config_->width})
        .index_select(0, packed_);
}

Tensor PlainLayer::operator()(const LayerWeights& weights, const Tensor& input,
                              Random* random) const {
    const auto block = [&](const Tensor& rows, const Affine& norm, const auto& branch) {
        if (config_->isCausal() || config_->isModern())
            return rows + branch(layerNorm(rows, norm, *config_));
        return layerNorm(rows + dropout(branch(rows), config_->dropout, random), norm, *config_);
    };
    const Tensor middle = block(input, weights.firstNorm, [&](const Tensor& rows) {
        return linear(attend(linear(rows, weights.queries), weights, random), weights.mix);
    });
    const Tensor output = block(middle, weights.secondNorm, [&](const Tensor& rows) {
        const Tensor up = linear(rows, weights.up);
        const Tensor inner = activate(up.slice(1, 0, config_->innerWidth), config_->activation);
        return linear(config_->isModern() ? inner * up.slice(1, config_->innerWidth) : inner,
                      weights.down);
    });
    return layerNorm(output, weights.finalNorm, *config_);
}

}  // namespace tailscope
