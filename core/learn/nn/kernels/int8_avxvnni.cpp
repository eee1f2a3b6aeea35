#include "core/learn/nn/kernels/int8_multiply.h"

namespace tailscope::kernels {

const Int8Kernel& avxvnniInt8() {
    static constexpr Int8Kernel kernel = int8KernelNamed("avxvnni");
    return kernel;
}

}  // namespace tailscope::kernels
