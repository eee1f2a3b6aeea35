#pragma once

#include "core/learn/tensor/parameters.h"

namespace tailscope {

/// Fused AdamW for the dense parameters, and each table's own step. Only matrices decay.
class Optimiser {
public:
    Optimiser(Parameters& parameters, double learningRate, double weightDecay);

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

    Parameters* parameters_;
    double learningRate_;
    double weightDecay_;
    std::map<std::string, Moments> moments_;
};

}  // namespace tailscope
