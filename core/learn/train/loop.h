#pragma once

#include <filesystem>
#include <functional>

#include "core/learn/spec/recipe.h"
#include "core/learn/train/learner.h"

namespace tailscope {

struct LoopOptions {
    /// Resumed from if it exists; written every half minute or so, and on a stop. May be empty.
    std::filesystem::path checkpoint;
    /// Also write it at the end, since the run has more to do before it is stored.
    bool checkpointWhenDone = false;
    std::function<void(const CurvePoint&)> onCurvePoint;
};

struct LoopResult {
    Recipe recipe;
    Curve curve;
    double trainSeconds = 0;
};

/// The one training loop. Leaves the learner with the weights that did best on dev.
LoopResult fit(Learner& learner, const RunSpec& spec, const Dataset& dataset, const Rows& training,
               const LoopOptions& options, const Task& task);

}  // namespace tailscope
