#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/base/error.h"
#include "core/workbench/cluster/slurm_settings.h"

// Slurm, through its own commands. Each function throws Error, with what Slurm said, if one fails.
// A cluster is named as for `--clusters`, and an empty name is the local one.

namespace tailscope::slurm {

/// Whether sbatch is on the PATH.
bool isInstalled();

/// The most tasks that the cluster takes in one array.
int arrayLimit(const std::string& cluster);

struct Array {
    std::string name;  ///< The job's name, which unlike its id is known before submission.
    std::filesystem::path script;
    std::filesystem::path log;  ///< With sbatch's %a for the task's number.
    std::size_t tasks = 0;
    std::vector<std::string> after;  ///< Jobs that must end first.
    std::string cluster;             ///< The cluster of those jobs.
};

/// The arguments of sbatch. A task gets SIGTERM before its time is up, and may be requeued.
std::vector<std::string> flagsOf(const Array& array, const SlurmSettings& settings);

struct Job {
    std::string number;
    std::string cluster;
};

/// The cluster takes no more jobs from this user for now (MaxSubmitJobs). Each task counts as one.
class QueueFull : public Error {
public:
    using Error::Error;
};

Job submit(const Array& array, const SlurmSettings& settings);

/// A pending or running task.
struct QueuedTask {
    std::string name;
    std::string job;  ///< The job id of its array.
    std::size_t index = 0;
    bool isRunning = false;
    std::string reason;  ///< Why it is pending.
};

/// The current user's array tasks.
std::vector<QueuedTask> queue(const std::string& cluster);

void cancel(const std::vector<std::string>& jobs, const std::string& cluster);

}  // namespace tailscope::slurm
