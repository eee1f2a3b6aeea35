#include "core/learn/nn/kernels/table.h"

namespace tailscope::kernels {

const Kernels& sse2() {
    static constexpr Kernels table = tableNamed("sse2");
    return table;
}

}  // namespace tailscope::kernels
