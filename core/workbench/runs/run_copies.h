#pragma once

// Runs that share another's predictions and model.

#include "core/store/workspace.h"

namespace tailscope {

/// Stores `copy`, which has its own id, with the predictions and the weights of `original`. It is
/// scored anew on `dataset`.
Run storeCopy(Workspace& workspace, const Run& original, Run copy, const DatasetPtr& dataset);

/// Copies the runs of `before` to `after`, if the two differ only in their counts and segments.
void keepRuns(Workspace& workspace, const Dataset& before, const DatasetPtr& after,
              const Task& task);

}  // namespace tailscope
