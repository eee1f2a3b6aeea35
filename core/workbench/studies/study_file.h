#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/data/dataset.h"
#include "core/learn/spec/run_spec.h"
#include "core/workbench/cluster/slurm_settings.h"

namespace tailscope {

/// A grid of runs on one data set.
struct Study {
    std::string name;
    DatasetRef dataset;
    std::vector<RunSpec> specs;  ///< Every combination of the file's lists, one seed at a time.
    bool keepWeights = false;
    /// If the workspace lacks `dataset`, it is simulated from this one, as `enrich --words` does.
    std::string enrichFrom;
    std::vector<std::string> chosenByDev;  ///< The settings whose best values the dev rows choose.
    std::vector<std::string> warnings;     ///< About the file.
    SlurmSettings slurm;
};

/// Throws InputError naming the line; for a misspelt key, also the nearest valid one.
Study readStudy(const std::filesystem::path& file);

}  // namespace tailscope
