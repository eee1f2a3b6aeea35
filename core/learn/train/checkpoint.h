#pragma once

#include <filesystem>

#include "core/analysis/metrics/curve.h"
#include "core/base/task.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// The progress of a training loop. The order of the rows and the dropout need no state: they
/// follow from the seed and the step.
struct LoopState {
    std::int64_t step = 0;  ///< The next step to take.
    double trainSeconds = 0;
    double lossSum = 0;  ///< Over the steps since the curve's last point.
    std::int64_t lossSteps = 0;
    Curve curve;
    double bestAccuracy = -1;
    bool keptBest = false;  ///< An earlier step did best on dev, and its weights are kept.
};

/// Saves a loop's state, and in a second file the weights that did best on dev, which would
/// otherwise take a fifth of its memory. After a crash that file may be ahead of the state. This is
/// harmless, since the steps between are repeated with the same results.
class Checkpoint {
public:
    /// With an empty path, no state is saved and the best weights stay in memory.
    explicit Checkpoint(std::filesystem::path path) : path_(std::move(path)) {}

    /// `live` is every tensor that a step changes.
    void save(const LoopState& state, const TensorMap& live) const;

    /// Overwrites the `live` tensors. Without a complete checkpoint it changes none, and returns
    /// the initial state.
    [[nodiscard]] LoopState load(const TensorMap& live, const TensorMap& weights,
                                 const Task& task) const;

    void keepBest(const TensorMap& weights);
    void restoreBest(const TensorMap& weights) const;

private:
    [[nodiscard]] std::filesystem::path bestPath() const;

    std::filesystem::path path_;
    TensorMap best_;
};

}  // namespace tailscope
