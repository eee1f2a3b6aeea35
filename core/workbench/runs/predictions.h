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
};

/// What `scorePredictions` would store. `request.dataset` is not read.
ReadPredictions readPredictions(const Dataset& dataset, const ScoreRequest& request,
                                const Task& task = {});

/// A run's best guesses as rows that `score` and the gate read back, in any format that exports.
/// `jsonl`, `csv` and `tsv` keep the confidences, and mark a decline as such. In any other format a
/// decline has no label. A row with no prediction is left out.
void writePredictions(const Evaluation& evaluation, const std::string& format, std::ostream& output,
                      const Task& task = {});
void writePredictions(const Evaluation& evaluation, const std::string& format,
                      const std::filesystem::path& output, const Task& task = {});

/// The run with this model's dev predictions: itself, or the one imported run on dev rows that has
/// its title but for the word for the split. Absent where that could be another model's.
std::optional<Run> devRunOf(Workspace& workspace, const Run& run);

/// From `dev`'s dev rows; without one, it says how to get them. Throws InputError if either run was
/// trained here and the other is not that run.
SuggestedThreshold suggestThreshold(Workspace& workspace, const Run& run,
                                    const std::optional<Run>& dev, const Evaluation& scored,
                                    std::optional<double> target = {});

/// Stores a run with the same guesses and the same model under this threshold. Throws InputError if
/// the data has no out-of-scope label, or the run no confidences.
Run storeWithThreshold(Workspace& workspace, const Run& run, double threshold);

}  // namespace tailscope
