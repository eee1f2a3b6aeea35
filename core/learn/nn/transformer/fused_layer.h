#pragma once

#include <functional>
#include <vector>

#include "core/base/random.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/weights.h"

namespace tailscope {

/// One pass of a batch through a layer on the processor, in the kernels of core/learn/nn/kernels
/// and with a backward pass of its own. It computes what `PlainLayer` does.
class FusedLayer {
public:
    /// Called with each weight, once this pass has added to its gradient and has no more use for
    /// it.
    using Done = std::function<void(const Tensor&)>;

    /// The shape and the weights must outlive this. `starts` are those of `Sequences`.
    FusedLayer(const TransformerConfig& config, const LayerWeights& weights,
               std::vector<std::int64_t> starts, Random* random, bool bf16);

    /// All the rows, or the `wanted` ones.
    Tensor forward(const Tensor& input, const Tensor& wanted, bool forBackward);

    /// From the output's gradient, which it overwrites, to the input's.
    Tensor backward(const Tensor& gradient, const Done& done);

private:
    /// A block's residual sum, and its layer norm.
    struct Sum {
        kernels::Dropout dropout;
        Tensor standardised;
        Tensor scales;
    };

    [[nodiscard]] kernels::Norm normOf(const Sum& sum, const Affine& weights) const;
    Tensor normalise(Sum& sum, const Affine& weights, Tensor branch, const Tensor& residual) const;
    [[nodiscard]] Tensor normaliseBack(const Sum& sum, const Affine& weights,
                                       const Tensor& gradient, const Done& done) const;
    [[nodiscard]] Tensor linearBack(const Affine& weights, const Tensor& input,
                                    const Tensor& gradient, const Tensor& sum,
                                    const Done& done) const;
    /// With the head's first row and column.
    void eachHead(const std::function<void(const kernels::Head&, std::int64_t, std::int64_t,
                                           float*)>& visit) const;

    const TransformerConfig* config_;
    const LayerWeights* weights_;
    std::vector<std::int64_t> starts_;
    std::vector<std::int64_t> squares_;  ///< Before each text, the sum of the squared lengths.
    bool bf16_;
    kernels::Dropout attentionDropout_;

    Tensor input_;
    Tensor wanted_;
    Tensor queries_;
    Tensor attention_;
    Tensor attended_;
    Sum first_;
    Tensor middle_;
    Tensor inner_;
    Tensor slopes_;
    Sum second_;
};

}  // namespace tailscope
