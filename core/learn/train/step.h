#pragma once

#include "core/base/random.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// The context of one training step.
struct Step {
    Random random;    ///< This step's generator, for dropout and other sampling.
    double progress;  ///< From 0 to 1 over the run.
};

struct Loss {
    Tensor rows;     ///< One loss per row, for the remedy to weight.
    Tensor penalty;  ///< A term for the whole batch; may be undefined.
};

}  // namespace tailscope
