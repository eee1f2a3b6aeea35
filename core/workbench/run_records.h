#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/store/workspace.h"

namespace tailscope {

/// Twelve hexadecimal digits of the hash of the settings, the data's name and its content.
std::string runIdOf(const Json& settings, const Dataset& dataset);

/// Scores the predictions, and stores them with the run.
Run recordRun(Workspace& workspace, Run run, const DatasetPtr& dataset,
              const std::map<Split, std::vector<Prediction>>& predictions,
              const Analysis& analysis = {});

/// The run's model file. Throws InputError, saying why, when it has none.
std::filesystem::path weightsOf(const Workspace& workspace, const Run& run);

}  // namespace tailscope
