#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/cluster/slurm_settings.h"

// Slurm, through its own commands. Each function throws Error, with what Slurm said, if one fails.

namespace tailscope::slurm {

/// Whether sbatch is on the PATH.
bool isInstalled();

/// The most tasks that the cluster takes in one array.
int arrayLimit();

struct Array {
    std::string name;  ///< The job's. Unlike its number, it is known before the job is.
    std::filesystem::path script;
    std::filesystem::path log;  ///< With sbatch's %a for the task's number.
    std::size_t tasks = 0;
    std::vector<std::string> after;  ///< Jobs that must end first.
};

/// The arguments of sbatch. A task gets SIGTERM before its time is up, and may be requeued.
std::vector<std::string> flagsOf(const Array& array, const SlurmSettings& settings);

/// Returns the job's number.
std::string submit(const Array& array, const SlurmSettings& settings);

/// A task that is waiting or running.
struct QueuedTask {
    std::string name;
    std::string job;  ///< Its array's number.
    std::size_t index = 0;
    bool isRunning = false;
    std::string reason;  ///< Why it waits.
};

/// This user's, of job arrays.
std::vector<QueuedTask> queue();

void cancel(const std::vector<std::string>& jobs);

}  // namespace tailscope::slurm
