#include "core/learn/nn/tensor/products.h"

#include <numeric>

#include <malloc.h>
#include <pmmintrin.h>
#include <torch/csrc/stable/c/shim.h>

#include "core/base/error.h"
#include "core/learn/nn/kernels/kernels.h"

namespace tailscope {
namespace {

/// With fewer multiplications than this, waking a thread costs more than it saves.
constexpr std::int64_t leastShared = 1 << 19;

kernels::Matrix matrixOf(const Tensor& tensor) {
    const bool transposed = !tensor.is_contiguous();
    TORCH_CHECK(!transposed || tensor.stride(0) == 1,
                "a matrix is not laid out in rows or columns");
    return {tensor.const_data_ptr<float>(), transposed ? tensor.stride(1) : tensor.size(1),
            transposed};
}

kernels::Product partOf(kernels::Product part, std::int64_t top, std::int64_t bottom,
                        std::int64_t first, std::int64_t end) {
    part.rows = bottom - top;
    part.columns = std::min(end, part.columns) - first;
    part.left.data += top * (part.left.transposed ? 1 : part.left.stride);
    part.right.data += first * (part.right.transposed ? part.right.stride : 1);
    part.out += top * part.outStride + first;
    if (part.bias != nullptr) part.bias += first;
    return part;
}

void multiply(const Tensor& out, const Tensor& left, const Tensor& right, const Tensor& bias,
              bool adds, bool bf16) {
    const kernels::Kernels& chosen = kernels::chosen();
    const kernels::Product whole{left.size(0),
                                 right.size(1),
                                 left.size(1),
                                 matrixOf(left),
                                 matrixOf(right),
                                 out.data_ptr<float>(),
                                 out.size(1),
                                 bias.defined() ? bias.const_data_ptr<float>() : nullptr,
                                 adds};
    const std::int64_t threads = std::clamp<std::int64_t>(
        whole.rows * whole.columns * whole.depth / leastShared, 1, at::get_num_threads());
    // Threads split the larger factor, so that each reads only part of it, but only evenly.
    const std::int64_t panels = (whole.columns + chosen.panelWidth - 1) / chosen.panelWidth;
    const bool isTall = whole.left.transposed && whole.rows > whole.columns;
    const std::int64_t across = whole.rows < 24 * threads
                                    ? std::min(threads, panels)
                                    : (isTall ? 1 : std::gcd(threads, panels));
    const std::int64_t down = threads / across;
    inParallel(across * down, 1, [&](std::int64_t first, std::int64_t end) {
        for (std::int64_t part = first; part < end; ++part) {
            const std::int64_t row = part / across;
            const std::int64_t column = part % across;
            (bf16 ? chosen.multiplyBf16 : chosen.multiply)(
                partOf(whole, whole.rows * row / down, whole.rows * (row + 1) / down,
                       panels * column / across * chosen.panelWidth,
                       panels * (column + 1) / across * chosen.panelWidth),
                scratchOf(kernels::scratchSize));
        }
    });
}

/// LibTorch can use Intel's AMX units, which are far faster than vector instructions.
bool leavesBf16ToLibTorch() {
    return kernels::chosen().multiplyBf16 == nullptr || __builtin_cpu_supports("amx-bf16") != 0;
}

Tensor halfProduct(const Tensor& left, const Tensor& right) {
    return left.to(at::kBFloat16).mm(right.to(at::kBFloat16)).to(at::kFloat);
}

}  // namespace

void inParallel(std::int64_t count, std::int64_t grain,
                const std::function<void(std::int64_t, std::int64_t)>& work) {
    using Work = decltype(&work);
    Work pointer = &work;
    // LibTorch's own parallel_for is a template, which is serial in code built without OpenMP.
    const auto call = [](std::int64_t first, std::int64_t end, void* context) {
        const unsigned mode = _mm_getcsr();
        _mm_setcsr(mode | _MM_FLUSH_ZERO_ON | _MM_DENORMALS_ZERO_ON);
        (**static_cast<Work*>(context))(first, end);
        _mm_setcsr(mode);
    };
    if (torch_parallel_for(0, count, grain, call, static_cast<void*>(&pointer)) != 0)
        throw Error("A tensor operation failed, most likely because memory ran out.");
}

float* scratchOf(std::int64_t floats) {
    struct alignas(64) Line {
        std::array<float, 16> floats;
    };
    thread_local std::vector<Line> lines;
    if (std::ssize(lines) * 16 < floats) lines.resize(floats / 16 + 1);
    return lines.front().floats.data();
}

Tensor product(const Tensor& left, const Tensor& right, const Tensor& bias, bool bf16) {
    if (bf16 && leavesBf16ToLibTorch())
        return bias.defined() ? halfProduct(left, right).add_(bias) : halfProduct(left, right);
    Tensor out = at::empty({left.size(0), right.size(1)});
    multiply(out, left, right, bias, false, bf16);
    return out;
}

void addProduct(Tensor& sum, const Tensor& left, const Tensor& right, bool bf16) {
    if (!sum.defined()) {
        sum = product(left, right, {}, bf16);
    } else if (bf16 && leavesBf16ToLibTorch()) {
        sum.add_(halfProduct(left, right));
    } else {
        multiply(sum, left, right, {}, true, bf16);
    }
}

void addColumns(Tensor& sum, const Tensor& values, const Tensor& factors) {
    constexpr std::int64_t group = 16;
    const std::int64_t columns = values.size(1);
    if (!sum.defined()) sum = at::zeros({columns});
    inParallel((columns + group - 1) / group, 8, [&](std::int64_t first, std::int64_t end) {
        const std::int64_t start = first * group;
        kernels::chosen().addColumns(
            values.const_data_ptr<float>() + start,
            factors.defined() ? factors.const_data_ptr<float>() + start : nullptr, values.size(0),
            std::min(columns, end * group) - start, columns, sum.data_ptr<float>() + start);
    });
}

void keepFreedMemory() {
    mallopt(M_MMAP_THRESHOLD, 32 << 20);
    mallopt(M_TRIM_THRESHOLD, 512 << 20);
}

bool hasBf16() {
    return __builtin_cpu_supports("avx512bf16") != 0;
}

}  // namespace tailscope
