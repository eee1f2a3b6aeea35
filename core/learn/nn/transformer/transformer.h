#pragma once

#include <string>
#include <vector>

#include "core/base/random.h"
#include "core/learn/nn/tensor/parameters.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/sequences.h"
#include "core/learn/nn/transformer/weights.h"

// The transformer, split into embeddings and layers so that either can be frozen. Both take a
// generator for dropout in training, and none in prediction.

namespace tailscope {

/// Where and how the arithmetic is done.
struct Compute {
    at::Device device = at::kCPU;
    bool bf16 = false;   ///< For the matrix products of training.
    bool plain = false;  ///< Uses LibTorch's own operations even on the CPU.
    bool int8 = false;   ///< Only for prediction. A GPU, or a CPU without AVX2, ignores it.

    [[nodiscard]] const kernels::Int8Kernel* int8Kernel() const {
        return int8 && device.is_cpu() ? kernels::chosenInt8() : nullptr;
    }
};

inline at::Device deviceNamed(const std::string& name) {
    return name == "cuda" ? at::kCUDA : at::kCPU;
}

class Embeddings {
public:
    Embeddings(TransformerConfig config, EmbeddingWeights weights, at::Device device);

    /// Makes the weights trainable. Only the word embeddings in `ids` learn, as a table of offsets.
    void learn(Parameters& parameters, const std::string& name, std::span<const std::int64_t> ids);

    Tensor operator()(const Sequences& sequences, Random* random) const;

    [[nodiscard]] const EmbeddingWeights& weights() const { return weights_; }

private:
    TransformerConfig config_;
    EmbeddingWeights weights_;
    SparseTable* changes_ = nullptr;
    std::vector<std::int32_t> rows_;  ///< Each subword's row in `changes_`, or -1.
};

/// A range of consecutive layers.
class Stack {
public:
    Stack(TransformerConfig config, std::vector<LayerWeights> layers, const Compute& compute);

    /// Makes the weights trainable.
    void learn(Parameters& parameters, const std::string& name);

    /// Returns a row per subword; or only the `wanted` rows, which saves most of the last layer's
    /// work on the others.
    Tensor operator()(const Tensor& input, const Sequences& sequences, Random* random,
                      const Tensor& wanted = {}) const;

private:
    Tensor runFused(const Tensor& input, const Sequences& sequences, Random* random,
                    const Tensor& wanted) const;
    [[nodiscard]] Tensor runInParts(const Tensor& input, const Sequences& sequences,
                                    const Tensor& wanted) const;
    [[nodiscard]] bool repeatsLayerBelow(std::size_t layer) const;

    TransformerConfig config_;
    std::vector<LayerWeights> layers_;
    Compute compute_;
    Parameters* parameters_ = nullptr;
};

}  // namespace tailscope
