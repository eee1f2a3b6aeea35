#pragma once

#include <array>

#include "core/workbench/studies/studies.h"

// "Retrain and compare": did a review make the model better?

namespace tailscope {

/// The plans for the version before a review, and for the one after.
using RetrainingPlans = std::array<StudyPlan, 2>;

/// Three seeds on each version, with the settings of the latest run on `before`, or the defaults.
RetrainingPlans planRetraining(Workspace& workspace, const DatasetRef& before,
                               const DatasetRef& after, const Task& task = {});

/// Trains the runs that are not stored yet, and returns one on the newer version. Throws InputError
/// if any fails.
Run runRetraining(Workspace& workspace, RetrainingPlans plans, const Task& task = {});

}  // namespace tailscope
