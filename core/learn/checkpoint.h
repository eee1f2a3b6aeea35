#pragma once

#include <filesystem>

#include "core/learn/tensor/aten.h"
#include "core/metrics/curve.h"

namespace tailscope {

/// How far a training loop has come. The order of the rows and the dropout need no state: they
/// follow from the seed and the step.
struct LoopState {
    std::int64_t step = 0;  ///< The next to take.
    double trainSeconds = 0;
    double lossSum = 0;  ///< Over the steps since the curve's last point.
    std::int64_t lossSteps = 0;
    Curve curve;
    double bestAccuracy = -1;
    TensorMap bestWeights;  ///< Empty unless an earlier step has been chosen on dev.
};

/// `live` is every tensor that a step changes.
void saveCheckpoint(const std::filesystem::path& path, const LoopState& state,
                    const TensorMap& live);

/// Overwrites the `live` tensors. Throws Error, and changes none, when the file is damaged.
LoopState loadCheckpoint(const std::filesystem::path& path, const TensorMap& live);

}  // namespace tailscope
