#pragma once

#include <filesystem>
#include <map>
#include <vector>

#include "core/analysis/metrics/evaluation.h"
#include "core/analysis/metrics/model_inspection.h"
#include "core/store/run.h"

// A data set or a run as one file, for a machine that cannot open the workspace. Only the same
// version of Tailscope reads it; it is not an archive format. Files are written atomically.

namespace tailscope {

/// What `Workspace::addRun` takes.
struct RunBundle {
    Run run;
    std::string datasetHash;
    std::map<Split, std::vector<Prediction>> predictions;
    ModelInspection analysis;
};

void writeBundle(const std::filesystem::path& path, const Dataset& dataset);
void writeBundle(const std::filesystem::path& path, const RunBundle& bundle);

/// Both throw Error for a damaged file.
Dataset readDatasetBundle(const std::filesystem::path& path);
RunBundle readRunBundle(const std::filesystem::path& path);

}  // namespace tailscope
