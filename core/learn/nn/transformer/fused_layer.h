#pragma once

#include <functional>
#include <vector>

#include "core/base/random.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/nn/transformer/weights.h"

namespace tailscope {

/// One batch's pass through a layer on the CPU, in the kernels of core/learn/nn/kernels and with a
/// hand-written backward pass. It computes the same as `PlainLayer`.
class FusedLayer {
public:
    /// Called with each weight tensor once this pass has added its gradient and is done with it.
    using Done = std::function<void(const Tensor&)>;

    /// The config and the weights must outlive this. `starts` is `Sequences::starts`.
    FusedLayer(const TransformerConfig& config, const LayerWeights& weights,
               std::vector<std::int64_t> starts, Random* random, bool bf16);

    /// Returns all rows, or only the `wanted` ones if that is defined.
    Tensor forward(const Tensor& input, const Tensor& wanted, bool forBackward);

    /// Takes the output's gradient, which it overwrites, and returns the input's.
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
    /// Calls `visit(head, first row, first column, scratch)` for each head and text.
    void eachHead(const std::function<void(const kernels::Head&, std::int64_t, std::int64_t,
                                           float*)>& visit) const;

    const TransformerConfig* config_;
    const LayerWeights* weights_;
    std::vector<std::int64_t> starts_;
    std::vector<std::int64_t> squares_;  ///< Prefix sums of the texts' squared lengths.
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
