#include "core/learn/nn/transformer/transformer.h"

#include <fmt/format.h>
#include <memory>

#include "core/base/error.h"
#include "core/learn/nn/tensor/layers.h"
#include "core/learn/nn/tensor/products.h"
#include "core/learn/nn/transformer/fused_layer.h"
#include "core/learn/nn/transformer/plain_layer.h"

namespace tailscope {
namespace {

/// Adam moves a row that one batch in a thousand touches by about 30 times its learning rate. The
/// table's Adagrad comes near that for rare words, and slows down for common ones.
constexpr double wordRate = 10;
constexpr float wordStartingSquares = 1e-12F;

void moveTo(at::Device device, Affine& affine) {
    if (affine.weight.defined()) affine = {affine.weight.to(device), affine.bias.to(device)};
}

void adopt(Parameters& parameters, const std::string& name, const Affine& affine) {
    if (!affine.weight.defined()) return;
    parameters.adopt(name + ".weight", affine.weight);
    parameters.adopt(name + ".bias", affine.bias);
}

}  // namespace

Embeddings::Embeddings(TransformerConfig config, EmbeddingWeights weights, at::Device device)
    : config_(std::move(config)), weights_(std::move(weights)) {
    if (weights_.positions.defined()) weights_.positions = weights_.positions.to(device);
    moveTo(device, weights_.norm);
    moveTo(device, weights_.widen);
}

void Embeddings::learn(Parameters& parameters, const std::string& name,
                       std::span<const std::int64_t> ids) {
    if (weights_.positions.defined()) parameters.adopt(name + ".positions", weights_.positions);
    adopt(parameters, name + ".norm", weights_.norm);
    adopt(parameters, name + ".widen", weights_.widen);
    changes_ = &parameters.addTable(name + ".words", {std::ssize(ids), weights_.words.size(1)}, 0,
                                    wordRate, wordStartingSquares);
    rows_.assign(weights_.words.size(0), -1);
    for (std::int32_t row = 0; row < std::ssize(ids); ++row) {
        if (std::cmp_less(ids[row], rows_.size())) rows_.at(ids[row]) = row;
    }
}

Tensor Embeddings::operator()(const Sequences& sequences, Random* random) const {
    if (std::ranges::max(sequences.ids) >= weights_.words.size(0)) {
        throw InputError(
            "The model's tokenizer has more subwords than its weights have rows. They must be of "
            "one "
            "model; get it again.");
    }
    Tensor rows = weights_.words.index_select(0, tensorOf(sequences.ids)).to(at::kFloat);
    if (changes_ != nullptr) {
        Bags bags;
        for (const std::int64_t id : sequences.ids) {
            if (rows_[id] >= 0) bags.features.push_back({rows_[id], 1});
            bags.close();
        }
        rows = rows + changes_->sum(std::move(bags));
    }
    const at::Device device = weights_.norm.weight.device();
    rows = rows.to(device);
    if (weights_.positions.defined())
        rows = rows + weights_.positions.index_select(0, tensorOf(sequences.positions).to(device));
    if (config_.isCausal()) return rows;
    rows = dropout(layerNorm(rows, weights_.norm, config_), config_.dropout, random);
    return weights_.widen.weight.defined()
               ? at::addmm(weights_.widen.bias, rows, weights_.widen.weight)
               : rows;
}

Stack::Stack(TransformerConfig config, std::vector<LayerWeights> layers, const Compute& compute)
    : config_(std::move(config)), layers_(std::move(layers)), compute_(compute) {
    std::vector<LayerWeights> moved = layers_;
    for (std::size_t at = 0; at < layers_.size(); ++at) {
        if (repeatsLayerBelow(at)) {
            moved[at] = moved[at - 1];
            continue;
        }
        for (const auto& [name, part] : moved[at].parts()) moveTo(compute.device, *part);
        if (Tensor& bias = moved[at].distanceBias; bias.defined()) bias = bias.to(compute.device);
        if (compute.int8Kernel() == nullptr) continue;
        for (Affine* linear : {&moved[at].queries, &moved[at].mix, &moved[at].up, &moved[at].down})
            linear->int8 =
                std::make_shared<Int8Linear>(linear->weight, linear->bias, *compute.int8Kernel());
    }
    layers_ = std::move(moved);
}

bool Stack::repeatsLayerBelow(std::size_t layer) const {
    return layer > 0 && layers_[layer].up.weight.is_same(layers_[layer - 1].up.weight);
}

void Stack::learn(Parameters& parameters, const std::string& name) {
    parameters_ = &parameters;
    for (std::size_t at = 0; at < layers_.size(); ++at) {
        if (repeatsLayerBelow(at)) continue;
        for (const auto& [title, part] : layers_[at].parts())
            adopt(parameters, fmt::format("{}.layer{}.{}", name, at, title), *part);
    }
}

Tensor Stack::operator()(const Tensor& input, const Sequences& sequences, Random* random,
                         const Tensor& wanted) const {
    const bool hasBertLayers = !config_.isCausal() && !config_.isModern();
    if (!compute_.plain && compute_.device.is_cpu() && hasBertLayers && !layers_.empty()) {
        const bool isLarge = compute_.int8Kernel() != nullptr &&
                             input.size(0) >= kernels::int8BlockRows && sequences.texts() > 1;
        return isLarge ? runInParts(input, sequences, wanted)
                       : runFused(input, sequences, random, wanted);
    }
    const PlainLayer layer(config_, sequences, compute_.device, compute_.bf16 && random != nullptr);
    Tensor rows = input.to(compute_.device);
    for (const LayerWeights& weights : layers_) rows = layer(weights, rows, random);
    return wanted.defined() ? rows.index_select(0, wanted.to(compute_.device)) : rows;
}

// Each thread takes a few texts through all the layers, so that their rows stay in its own cache
// and no thread waits for another between two products.
Tensor Stack::runInParts(const Tensor& input, const Sequences& sequences,
                         const Tensor& wanted) const {
    const std::int64_t threads = at::get_num_threads();
    const std::int64_t parts = threads * (1 + input.size(0) / (threads * kernels::int8BlockRows));
    const Tensor out =
        at::empty({wanted.defined() ? wanted.size(0) : input.size(0), input.size(1)});
    const auto startOf = [&](std::int64_t part) {
        return std::ranges::lower_bound(sequences.starts, input.size(0) * part / parts);
    };
    inParallel(parts, 1, [&](std::int64_t first, std::int64_t end) {
        const at::NoGradGuard noGradients;
        for (std::int64_t part = first; part < end; ++part) {
            const std::int64_t top = *startOf(part);
            const std::int64_t bottom = *startOf(part + 1);
            if (top == bottom) continue;
            Sequences own{.starts = {startOf(part), startOf(part + 1) + 1}};
            for (std::int64_t& start : own.starts) start -= top;
            const Tensor rows = input.slice(0, top, bottom);
            if (!wanted.defined()) {
                out.slice(0, top, bottom).copy_(runFused(rows, own, nullptr, {}));
                continue;
            }
            const Tensor places = wanted.ge(top).logical_and(wanted.lt(bottom)).nonzero().flatten();
            out.index_copy_(0, places,
                            runFused(rows, own, nullptr, wanted.index_select(0, places) - top));
        }
    });
    return out;
}

Tensor Stack::runFused(const Tensor& input, const Sequences& sequences, Random* random,
                       const Tensor& wanted) const {
    const bool learns = parameters_ != nullptr && at::GradMode::is_enabled();
    const auto passes = std::make_shared<std::vector<FusedLayer>>();
    Tensor rows = input.detach().contiguous();
    for (const LayerWeights& weights : layers_) {
        const at::NoGradGuard noGradients;
        FusedLayer pass(config_, weights, sequences.starts, random, compute_.bf16);
        rows = pass.forward(rows, &weights == &layers_.back() ? wanted : Tensor(), learns);
        if (learns) passes->push_back(std::move(pass));
    }
    if (!learns) return rows;

    // Autograd stops at these rows, and hands their gradient to the layers' own backward passes.
    rows.requires_grad_().register_hook([this, passes, input](const Tensor& ofOutput) {
        Tensor gradient = ofOutput.clone(at::MemoryFormat::Contiguous);
        for (; !passes->empty(); passes->pop_back()) {
            const std::size_t layer = passes->size() - 1;
            gradient = passes->back().backward(gradient, [&](const Tensor& weights) {
                if (!repeatsLayerBelow(layer)) parameters_->gradientIsWhole(weights);
            });
        }
        if (input.requires_grad()) input.backward(gradient);
    });
    return rows;
}

}  // namespace tailscope
