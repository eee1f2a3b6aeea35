#pragma once

#include "core/base/random.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Where training is.
struct Step {
    Random random;    ///< This step's own, for dropout and the like.
    double progress;  ///< From 0 to 1 over the run.
};

struct Loss {
    Tensor rows;     ///< Of each row, for the remedy to weigh.
    Tensor penalty;  ///< Of the batch as a whole; may be undefined.
};

}  // namespace tailscope
