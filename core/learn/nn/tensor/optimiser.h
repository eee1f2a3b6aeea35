#pragma once

#include "core/learn/nn/tensor/parameters.h"

namespace tailscope {

/// Fused AdamW for the dense parameters, and each table's own step. Only matrices decay.
class Optimiser {
public:
    /// Dense parameters that are not pretrained learn `freshFactor` times as fast.
    Optimiser(Parameters& parameters, double learningRate, double weightDecay,
              double freshFactor = 1);

    /// Lets the step's last backward pass apply each gradient as soon as it is whole. It is then
    /// still in the processor's cache, and the gradients are never all in memory at once.
    void stepEarly(double share);

    /// Applies the gradients at this `share` of the full rate, and clears them. A parameter that
    /// has none is left as it is.
    void step(double share);

    /// The tensors themselves, to save or to overwrite.
    [[nodiscard]] TensorMap state() const;

private:
    struct Moments {
        Tensor mean;
        Tensor square;
        Tensor steps;
    };

    void update(const std::string& name, const Tensor& weights, double share);

    Parameters* parameters_;
    double learningRate_;
    double weightDecay_;
    double freshFactor_;
    std::map<std::string, Moments> moments_;
};

}  // namespace tailscope
