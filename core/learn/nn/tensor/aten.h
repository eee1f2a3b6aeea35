#pragma once

// The part of LibTorch that core/learn uses, precompiled. torch/torch.h takes three times as long.

#include <map>
#include <span>
#include <string>
#include <vector>

#include <ATen/ATen.h>
#include <ATen/Parallel.h>
#include <ATen/core/grad_mode.h>

namespace tailscope {

using Tensor = at::Tensor;
using TensorMap = std::map<std::string, Tensor>;

/// A one-dimensional copy.
template <typename Value>
Tensor tensorOf(const std::vector<Value>& values) {
    return at::tensor(at::ArrayRef<Value>(values));
}

/// The elements of a contiguous CPU tensor.
template <typename Value = float>
std::span<Value> elementsOf(const Tensor& tensor) {
    return {tensor.data_ptr<std::remove_const_t<Value>>(),
            static_cast<std::size_t>(tensor.numel())};
}

/// Sets how many threads the calling thread's tensor operations use. On first use LibTorch gives a
/// thread the count last set anywhere; `get_num_threads` triggers that before ours is set.
inline void useThreads(int threads) {
    if (at::get_num_threads() != threads) at::set_num_threads(threads);
}

}  // namespace tailscope
