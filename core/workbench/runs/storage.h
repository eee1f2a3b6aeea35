#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/store/workspace.h"

// What a workspace takes on disk, and deleting from it. Only the files of the runs that are named
// go, since the models folder may hold those of a workspace that was moved away.

namespace tailscope {

/// In bytes.
struct Usage {
    std::int64_t database = 0;
    std::int64_t weights = 0;  ///< With the pretrained encoders that they stand on.
    std::int64_t checkpoints = 0;

    [[nodiscard]] std::int64_t total() const { return database + weights + checkpoints; }
};

Usage usageOf(const Workspace& workspace);

/// 0 for a run that has none.
std::int64_t bytesOfWeights(const Workspace& workspace, const Run& run);

struct Deletion {
    std::vector<DatasetRef> versions;  ///< With their runs.
    std::vector<std::string> runs;
    std::vector<std::string> weights;  ///< Of these runs, whose scores stay.
    bool checkpoints = false;          ///< Of all the stopped runs, which then start anew.
};

/// One version, or all of them where `ref` has no number. Throws InputError for an unknown one.
std::vector<DatasetRef> versionsNamed(Workspace& workspace, const DatasetRef& ref);

/// Those that go with these versions.
std::vector<Run> runsOn(Workspace& workspace, const std::vector<DatasetRef>& versions);

/// Returns the bytes that came back. Files of a run that is being trained are left alone. A text
/// that no version has any more also leaves the decisions, the kept files and an upgrade's backup.
std::int64_t applyDeletion(Workspace& workspace, const Deletion& deletion);

}  // namespace tailscope
