#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/train/training.h"
#include "core/store/bundles.h"
#include "core/store/workspace.h"
#include "core/workbench/runs.h"

namespace tailscope {

/// Twelve hexadecimal digits of the hash of the settings, the data's name and its content.
std::string runIdOf(const Json& settings, const Dataset& dataset);

/// Paths that replace those in a spec, such as staged copies on a cluster. Either may be empty.
struct RunFiles {
    std::string encoder;
    std::string vectors;
};

// A trained run is made in three steps, of which the second needs no workspace.

/// All that is known of a run before it is trained.
RunBundle prepareRun(const ResolvedSpec& spec, const Dataset& dataset, bool keepWeights);

/// Trains and scores it. Weights and checkpoints go into `models`.
RunBundle executeRun(RunBundle bundle, const DatasetPtr& dataset,
                     const std::filesystem::path& models, const RunFiles& files,
                     const std::function<void(const CurvePoint&)>& onCurvePoint, const Task& task);

/// Throws InputError if its data has been deleted meanwhile.
Run storeRun(Workspace& workspace, const RunBundle& bundle);

/// All three steps in this process, for a spec that is already resolved. The data set is
/// `request.loaded`.
Run trainResolved(Workspace& workspace, const ResolvedSpec& spec, const TrainRequest& request,
                  const Task& task);

/// The folder in `models` that holds the run's checkpoints. Whoever trains the run locks it.
std::filesystem::path checkpointsOf(const std::filesystem::path& models, const std::string& id);

/// Scores another model's predictions, and stores them with the run.
Run recordRun(Workspace& workspace, Run run, const DatasetPtr& dataset,
              std::map<Split, std::vector<Prediction>> predictions);

/// The model file or the classifier that answered for the run; empty for any other run.
std::string ownModelOf(const Run& run);

/// The run's weights. Throws InputError, saying why, when it has none.
std::filesystem::path weightsOf(const Workspace& workspace, const Run& run);

/// The run's threshold with its out-of-scope label, for a `Predictor`.
std::optional<Threshold> thresholdOf(const Workspace& workspace, const Run& run);

}  // namespace tailscope
