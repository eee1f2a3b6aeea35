#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/store/bundles.h"
#include "core/store/workspace.h"

// Runs that were stopped, or cut off by a crash. Each leaves a note beside its checkpoints.

namespace tailscope {

void noteUnfinished(const std::filesystem::path& checkpoints, const RunBundle& bundle);

/// Those that no process is training, and whose data is still there. Each has only its id, title,
/// data set and spec.
std::vector<Run> unfinishedRuns(Workspace& workspace);

/// The checkpoints stay, so training with the same settings still goes on from them.
void forgetUnfinished(const Workspace& workspace, const std::string& id);

}  // namespace tailscope
