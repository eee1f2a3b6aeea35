#pragma once

#include <sched.h>

namespace tailscope {

/// The processor cores that this process may use.
inline int availableCores() {
    cpu_set_t cores;
    return sched_getaffinity(0, sizeof cores, &cores) == 0 ? CPU_COUNT(&cores) : 1;
}

}  // namespace tailscope
