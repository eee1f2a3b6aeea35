#pragma once

#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// The rows of one model: it learns from `train`, is chosen on `dev`, and predicts dev and test.
struct SplitRows {
    Rows train;
    Rows dev;
    Rows test;
    bool isFold = false;  ///< Its model and its curve are not kept.
};

/// The splits of a run. Rows are assigned by a hash of their wording, so that copies of an
/// utterance stay together, and a row keeps its split as others are added.
struct SplitPlan {
    SplitRows main;  ///< The model that is kept.
    /// Cross-validation folds. If there are any, their test rows replace the main model's.
    std::vector<SplitRows> folds;
    std::vector<std::string> untestedLabels;  ///< Intents whose rows all fall in one fold.
    std::vector<std::string> notes;
};

/// Throws InputError when the data has nothing to learn from. For a spec with a held-out domain,
/// the data must come from `withHoldOut`.
SplitPlan planSplits(const Dataset& dataset, const RunSpec& spec);

}  // namespace tailscope
