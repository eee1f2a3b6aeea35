#include "core/learn/nn/kernels/table.h"

namespace tailscope::kernels {

const Kernels& avx512() {
    static constexpr Kernels table = tableNamed("avx512");
    return table;
}

}  // namespace tailscope::kernels
