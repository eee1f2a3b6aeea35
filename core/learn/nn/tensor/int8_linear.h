#pragma once

#include <mutex>

#include "core/learn/nn/kernels/int8.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// A linear layer that predicts in 8-bit integers. Its weights are quantised at its first call, and
/// must not change afterwards. Several threads may call it at once.
class Int8Linear {
public:
    /// `weight` is [input, output].
    Int8Linear(Tensor weight, Tensor bias, const kernels::Int8Kernel& kernel)
        : kernel_(kernel), weight_(std::move(weight)), bias_(std::move(bias)) {}

    Tensor operator()(const Tensor& rows);

private:
    void quantise();

    const kernels::Int8Kernel& kernel_;
    Tensor weight_;
    Tensor bias_;
    std::once_flag quantised_;
    Tensor packed_;
    Tensor scales_;
    Tensor sums_;
};

}  // namespace tailscope
