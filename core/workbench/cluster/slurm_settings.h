#pragma once

#include <string>
#include <vector>

namespace tailscope {

/// The `slurm` mapping of a study file. What is empty is left to the cluster's defaults.
struct SlurmSettings {
    std::string partition;
    std::string account;
    std::string time;  ///< `time`, `memory` and `gpus` are per run, in sbatch's syntax.
    std::string memory;
    std::string gpus;
    int throttle = 0;                  ///< The most runs at a time; 0 for any number.
    int arrayLimit = 0;                ///< The most tasks in one array; 0 asks the cluster.
    std::vector<std::string> options;  ///< More flags of sbatch.
    std::vector<std::string> setup;    ///< Shell lines before each run, such as `module load`.

    [[nodiscard]] bool hasGpus() const { return !gpus.empty() && gpus != "0"; }

    /// What `--clusters` in the options names; empty for the local cluster.
    [[nodiscard]] std::string clusters() const;

    /// Adds to a list, or sets a value. Throws InputError for an unknown key or a bad value.
    void set(const std::string& key, const std::string& value);
};

}  // namespace tailscope
