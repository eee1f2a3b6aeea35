#pragma once

#include <functional>

#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// From the result's gradient, which is contiguous, to each input's. It is called at most once.
using Backward = std::function<std::vector<Tensor>(const Tensor&)>;

/// Puts a result that was worked out from `inputs`, outside autograd, into its graph.
Tensor withCustomGradient(const Tensor& result, const std::vector<Tensor>& inputs,
                          Backward backward);

}  // namespace tailscope
