#include "core/learn/nn/kernels/table.h"

namespace tailscope::kernels {

const Kernels& avx2() {
    static constexpr Kernels table = tableNamed("avx2");
    return table;
}

}  // namespace tailscope::kernels
