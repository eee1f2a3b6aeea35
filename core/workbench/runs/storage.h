#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/store/workspace.h"

// A workspace's disk usage, and deletion. Only the named runs' files are deleted, since the models
// folder may also hold those of a workspace that was moved away.

namespace tailscope {

/// In bytes.
struct Usage {
    std::int64_t database = 0;
    std::int64_t weights = 0;  ///< Including their pretrained encoders.
    std::int64_t checkpoints = 0;

    [[nodiscard]] std::int64_t total() const { return database + weights + checkpoints; }
};

Usage usageOf(const Workspace& workspace);

/// 0 for a run that has none.
std::int64_t bytesOfWeights(const Workspace& workspace, const Run& run);

struct Deletion {
    std::vector<DatasetRef> versions;  ///< Their runs are deleted too.
    std::vector<std::string> runs;
    std::vector<std::string> weights;  ///< Runs that lose their weights and keep their scores.
    bool checkpoints = false;          ///< Deletes all stopped runs' checkpoints.
};

/// One version, or all of them where `ref` has no number. Throws InputError for an unknown one.
std::vector<DatasetRef> versionsNamed(Workspace& workspace, const DatasetRef& ref);

/// The runs on any of these versions.
std::vector<Run> runsOn(Workspace& workspace, const std::vector<DatasetRef>& versions);

/// Returns the bytes freed. Files of a run that is being trained are left alone. A text that no
/// version has any more is also removed from the decisions, the kept files and an upgrade's backup.
std::int64_t applyDeletion(Workspace& workspace, const Deletion& deletion);

}  // namespace tailscope
