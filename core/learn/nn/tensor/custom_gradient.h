#pragma once

#include <functional>

#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Maps the result's gradient, which is contiguous, to each input's. It is called at most once.
using Backward = std::function<std::vector<Tensor>(const Tensor&)>;

/// Adds to the autograd graph a result that was computed from `inputs` outside autograd.
Tensor withCustomGradient(const Tensor& result, const std::vector<Tensor>& inputs,
                          Backward backward);

}  // namespace tailscope
