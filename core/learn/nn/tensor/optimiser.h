#pragma once

#include "core/learn/nn/tensor/parameters.h"

namespace tailscope {

/// Fused AdamW for dense parameters, and Adagrad for sparse tables. Only matrices get weight decay.
class Optimiser {
public:
    /// Dense parameters that are not pretrained learn `freshFactor` times as fast.
    Optimiser(Parameters& parameters, double learningRate, double weightDecay,
              double freshFactor = 1);

    /// Lets the step's last backward pass apply each gradient as soon as it is complete. It is then
    /// still in the CPU's cache, and the gradients are never all in memory at once.
    void stepEarly(double share);

    /// Applies the gradients at `share` times the peak learning rate, and clears them. Parameters
    /// without a gradient are skipped.
    void step(double share);

    /// The live tensors, not copies, for a checkpoint to save or restore.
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
