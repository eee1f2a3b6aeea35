#pragma once

#include <array>
#include <filesystem>
#include <string>
#include <vector>

#include "core/workbench/studies/studies.h"

// Studies as Slurm job arrays, with a task for each run. All their state is in files beside the
// workspace, so any process can continue where another stopped.

namespace tailscope {

enum class ClusterState : std::uint8_t { Queued, Running, Finished, Collected, Failed };

inline constexpr std::array allClusterStates{ClusterState::Queued, ClusterState::Running,
                                             ClusterState::Finished, ClusterState::Collected,
                                             ClusterState::Failed};

std::string_view nameOf(ClusterState state);

struct ClusterRun {
    std::string id;
    std::string title;
    ClusterState state = ClusterState::Failed;
    std::string job;     ///< Slurm's id of the task, while it is queued or running.
    std::string detail;  ///< Why it is pending, or why it failed.
    std::filesystem::path log;
    std::string cluster;  ///< The cluster of `job`; empty for the local one.
};

struct ClusterStudy {
    std::string name;
    std::vector<ClusterRun> runs;

    [[nodiscard]] std::int64_t count(ClusterState state) const;
    [[nodiscard]] bool isActive() const {
        return count(ClusterState::Queued) + count(ClusterState::Running) > 0;
    }

    /// "12 queued, 2 running and 1 failed".
    [[nodiscard]] std::string summary() const;
};

/// The names of the studies submitted from this workspace.
std::vector<std::string> clusterStudies(const Workspace& workspace);

/// Collects what has finished; then stages and submits each run that is neither done nor in the
/// queue. A run that does not fit the data is left out, with a warning.
ClusterStudy submitStudy(Workspace& workspace, const Study& study, const Task& task = {});

/// These four throw InputError for a study that was not submitted.
ClusterStudy statusOf(const Workspace& workspace, const std::string& name);
/// Running tasks save their checkpoints before they stop.
void cancelStudy(const Workspace& workspace, const std::string& name);
/// Stores the finished runs, and returns their number. It needs Slurm only to submit runs that were
/// held back by a full queue.
std::int64_t collectStudy(Workspace& workspace, const std::string& name, const Task& task = {});
/// Submits the failed runs again, under the settings that they had, and returns their number.
std::int64_t resubmitStudy(const Workspace& workspace, const std::string& name,
                           const Task& task = {});

/// Collects periodically, until no task is queued or running.
void awaitStudy(Workspace& workspace, const std::string& name, const Task& task = {});

/// `awaitStudy`, and then the outcome of each run. `submitted` is what `submitStudy` returned.
StudyPlan awaitResults(Workspace& workspace, const Study& study, const ClusterStudy& submitted,
                       const Task& task = {});

}  // namespace tailscope
