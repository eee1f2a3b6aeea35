#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/formats/formats.h"
#include "core/store/workspace.h"

// The use cases that make data sets. Each stores one version or nothing.

namespace tailscope {

/// Adds a catalog entry under its own name. Fetching it again returns the latest version.
DatasetPtr fetchDataset(Workspace& workspace, const std::string& name, const Task& task = {});

enum class ImportMode : std::uint8_t {
    Create,  ///< The name must be new.
    Append,  ///< The rows are added to the latest version's.
    Update,  ///< The files are the new version; rows that were there before keep their ids.
};

struct ImportRequest {
    std::vector<std::filesystem::path> paths;
    std::string name;
    ImportMode mode = ImportMode::Create;
    ReadOptions options;
    std::string outOfScope;
};

DatasetPtr importDataset(Workspace& workspace, const ImportRequest& request, const Task& task = {});

enum class FrequencySource : std::uint8_t {
    Counts,  ///< The rows' own counts; repeated rows add up.
    Words,   ///< A proxy: how common the words of the slot values are in English.
};

struct EnrichRequest {
    DatasetRef dataset;
    /// Of the result: a new name, or the source's own, which makes its next version.
    std::string name;
    FrequencySource source = FrequencySource::Counts;
    /// For a proxy: draw simulated traffic, or else keep every row and cut by rank.
    bool resample = true;
    std::uint64_t seed = 1;
};

/// Makes head, body and tail. `traits.frequencies` of the result says how.
DatasetPtr enrichDataset(Workspace& workspace, const EnrichRequest& request, const Task& task = {});

}  // namespace tailscope
