#pragma once

#include <filesystem>

#include "core/analysis/metrics/curve.h"
#include "core/base/task.h"
#include "core/learn/nn/tensor/aten.h"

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
    bool keptBest = false;  ///< An earlier step has been chosen on dev.
};

/// What a loop sets aside: its state, and the weights that did best on dev, which would otherwise
/// be a fifth of its memory. Those are a file of their own. After a crash it may be ahead of the
/// state, which does no harm, as the steps between are taken again and choose alike.
class Checkpoint {
public:
    /// With an empty path, no state is saved and the best weights stay in memory.
    explicit Checkpoint(std::filesystem::path path) : path_(std::move(path)) {}

    /// `live` is every tensor that a step changes.
    void save(const LoopState& state, const TensorMap& live) const;

    /// Overwrites the `live` tensors. Without a whole checkpoint it changes none, and gives the
    /// state of the start.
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
