#pragma once

#include <functional>

#include "core/base/random.h"
#include "core/learn/nn/kernels/kernels.h"
#include "core/learn/nn/tensor/aten.h"

// The kernels of core/learn/nn/kernels on tensors, over LibTorch's threads and outside autograd. A
// matrix is contiguous, or the transpose of one that is.

namespace tailscope {

/// Null for an undefined tensor.
inline float* dataOf(const Tensor& tensor) {
    return tensor.defined() ? tensor.data_ptr<float>() : nullptr;
}

/// No dropout without a generator, as in prediction.
inline kernels::Dropout drawDropout(double rate, Random* random) {
    if (random == nullptr) return {};
    return {static_cast<float>(rate), static_cast<std::uint32_t>(random->next())};
}

/// Calls `work(first, end)` on parts of 0 to `count`, none much smaller than `grain`. `work` must
/// not throw.
void inParallel(std::int64_t count, std::int64_t grain,
                const std::function<void(std::int64_t, std::int64_t)>& work);

/// Thread-local scratch memory of at least this many floats, valid until the next call.
float* scratchOf(std::int64_t floats);

/// `bias` may be undefined. With `bf16`, the factors are rounded to bfloat16.
Tensor product(const Tensor& left, const Tensor& right, const Tensor& bias = {}, bool bf16 = false);

/// For both of these, an undefined `sum` starts from 0.
void addProduct(Tensor& sum, const Tensor& left, const Tensor& right, bool bf16 = false);
void addColumns(Tensor& sum, const Tensor& values, const Tensor& factors = {});

/// Each step frees what the next one allocates again. By default the C library hands that memory
/// back to the kernel in between, which costs a tenth of a small model's time.
void keepFreedMemory();

/// Whether the CPU multiplies bfloat16 numbers in hardware.
bool hasBf16();

}  // namespace tailscope
