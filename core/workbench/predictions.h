#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "core/metrics/confidence.h"
#include "core/workbench/runs.h"

// Predictions into and out of a workspace, and thresholds on their confidence.

namespace tailscope {

struct ReadPredictions {
    std::vector<Prediction> predictions;  ///< One for each labelled row of the split.
    std::vector<std::string> notes;       ///< What was missing, left over or unknown.
    std::vector<SourceReport> sources;
};

/// What `scorePredictions` would store. `request.dataset` is not read.
ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task = {});

/// A run's answers as rows that `score` and the gate read back, in any format that exports. Only
/// `jsonl` has all of them; `csv` and `tsv` keep the confidences too.
void writePredictions(const Evaluation& evaluation, const std::string& format, std::ostream& output,
                      const Task& task = {});
void writePredictions(const Evaluation& evaluation, const std::string& format,
                      const std::filesystem::path& output, const Task& task = {});

/// The run whose dev predictions belong to this one: itself, or for another model's predictions the
/// newest imported run on the same data's dev rows.
std::optional<Run> devRunOf(Workspace& workspace, const Run& run);

/// From `dev`'s dev rows; without one, it says how to get them.
SuggestedThreshold suggestThreshold(Workspace& workspace, const std::optional<Run>& dev,
                                    const DatasetPtr& dataset,
                                    double target = defaultTargetAccuracy);

/// Stores a run like this one, in which an answer under the threshold is the out-of-scope label.
/// Throws InputError if the data has no such label, or the run no confidences.
Run storeWithThreshold(Workspace& workspace, const Run& run, double threshold);

}  // namespace tailscope
