#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/confidence.h"
#include "core/workbench/runs.h"

// Predictions into and out of a workspace, and thresholds on their confidence.

namespace tailscope {

struct ReadPredictions {
    std::vector<Prediction> predictions;  ///< One for each labelled row of the split.
    std::string reading;             ///< Which columns were read; empty for a format without any.
    std::vector<std::string> notes;  ///< What was missing, left over or unknown.
    std::vector<SourceReport> sources;
    std::optional<AnswerCost> cost;  ///< Of a live model.
};

/// What `scorePredictions` would store. `request.dataset` is not read.
ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task = {});

/// Writes a run's top predictions as rows that `score` and the gate read back, in any export
/// format. `jsonl` and the tables keep the confidences, and flag declined rows; in other formats
/// those have no label. A row with no prediction is left out.
void writePredictions(const Evaluation& evaluation, const std::string& format, std::ostream& output,
                      const Task& task = {});
void writePredictions(const Evaluation& evaluation, const std::string& format,
                      const std::filesystem::path& output, const Task& task = {});

/// The run with this model's dev predictions: `run` itself, or the one imported run on dev rows
/// whose title differs only in the split's name. Absent if that could be another model's run.
std::optional<Run> devRunOf(Workspace& workspace, const Run& run);

/// Suggests a threshold from `dev`'s dev rows; without `dev`, says how to get them. Throws
/// InputError if the two runs differ and are not both imported.
SuggestedThreshold suggestThreshold(Workspace& workspace, const Run& run,
                                    const std::optional<Run>& dev, const Evaluation& scored,
                                    std::optional<double> target = {});

/// Stores a copy of the run, with the same predictions and model, under this threshold. Throws
/// InputError if the data has no out-of-scope label, or the run has no confidences.
Run storeWithThreshold(Workspace& workspace, const Run& run, double threshold);

}  // namespace tailscope
