#include "core/learn/nn/kernels/table.h"

namespace tailscope::kernels {

const Kernels& avx512bf16() {
    static constexpr Kernels table = tableNamed("avx512bf16");
    return table;
}

}  // namespace tailscope::kernels
