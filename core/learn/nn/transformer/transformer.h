#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/learn/nn/tensor/parameters.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/sequences.h"
#include "core/learn/nn/transformer/weights.h"

// The one transformer, in two halves so that either can be frozen. Both take the generator for
// their dropout in training, and none in prediction.

namespace tailscope {

/// Where and how the arithmetic is done.
struct Compute {
    at::Device device = at::kCPU;
    bool bf16 = false;   ///< For the matrix products of training.
    bool plain = false;  ///< LibTorch's own operations, as on any other device than the processor.
};

inline at::Device deviceNamed(const std::string& name) {
    return name == "cuda" ? at::kCUDA : at::kCPU;
}

class Embeddings {
public:
    Embeddings(TransformerConfig config, EmbeddingWeights weights, at::Device device);

    /// Makes the weights parameters. Of the words, only those in `ids` learn, as a table of
    /// changes.
    void learn(Parameters& parameters, const std::string& name, std::span<const std::int64_t> ids);

    Tensor operator()(const Sequences& sequences, Random* random) const;

    [[nodiscard]] const EmbeddingWeights& weights() const { return weights_; }

private:
    TransformerConfig config_;
    EmbeddingWeights weights_;
    SparseTable* changes_ = nullptr;
    std::vector<std::int32_t> rows_;  ///< Each piece's in `changes_`, or -1.
};

/// Some consecutive layers.
class Stack {
public:
    Stack(TransformerConfig config, std::vector<LayerWeights> layers, const Compute& compute);

    /// Makes the weights parameters.
    void learn(Parameters& parameters, const std::string& name);

    /// A row for each piece, or only the `wanted` rows, which spares most of the last layer's work
    /// on the others.
    Tensor operator()(const Tensor& input, const Sequences& sequences, Random* random,
                      const Tensor& wanted = {}) const;

private:
    Tensor runFused(const Tensor& input, const Sequences& sequences, Random* random,
                    const Tensor& wanted) const;
    [[nodiscard]] bool repeatsLayerBelow(std::size_t layer) const;

    TransformerConfig config_;
    std::vector<LayerWeights> layers_;
    Compute compute_;
    Parameters* parameters_ = nullptr;
};

}  // namespace tailscope
