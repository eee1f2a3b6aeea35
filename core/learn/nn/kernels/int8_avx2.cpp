#include "core/learn/nn/kernels/int8_multiply.h"

namespace tailscope::kernels {

const Int8Kernel& avx2Int8() {
    static constexpr Int8Kernel kernel = int8KernelNamed("avx2");
    return kernel;
}

}  // namespace tailscope::kernels
