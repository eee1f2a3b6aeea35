#pragma once

#include <filesystem>
#include <functional>

#include "core/learn/remedies/remedy.h"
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

struct Fitted {
    std::unique_ptr<Trained> model;
    LoopResult loop;
};

/// The one training loop. Leaves the network with the weights that did best on dev.
LoopResult fit(Trainable& network, const Schedule& schedule, LossWeighting& weighting,
               std::uint64_t seed, const LoopOptions& options, const Task& task);

/// With the spec's schedule and remedy for these rows.
LoopResult fit(Learner& learner, const RunSpec& spec, const Dataset& dataset, const Rows& training,
               LoopOptions options, const Task& task);

}  // namespace tailscope
