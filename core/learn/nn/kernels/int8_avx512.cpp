#include "core/learn/nn/kernels/int8_multiply.h"

namespace tailscope::kernels {

const Int8Kernel& avx512vnniInt8() {
    static constexpr Int8Kernel kernel = int8KernelNamed("avx512vnni");
    return kernel;
}

}  // namespace tailscope::kernels
