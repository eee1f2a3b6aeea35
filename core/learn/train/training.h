#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "core/analysis/metrics/curve.h"
#include "core/analysis/metrics/evaluation.h"
#include "core/analysis/metrics/model_inspection.h"
#include "core/base/task.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/spec/run_spec.h"

namespace tailscope {

/// Nothing here changes a run's predictions. Any of it may be empty.
struct TrainingOptions {
    std::filesystem::path checkpoints;  ///< A folder for this run alone, which the caller removes.
    std::filesystem::path weights;      ///< Where to save the model.
    std::function<void(const CurvePoint&)> onCurvePoint;
};

struct TrainingResult {
    /// With cross-validation, `Split::Test` holds the training rows' out-of-fold predictions.
    std::map<Split, std::vector<Prediction>> predictions;
    bool crossValidated = false;
    std::vector<std::string> untestedLabels;
    std::vector<std::string> notes;
    Curve curve;
    ModelInspection analysis;
    double trainSeconds = 0;
    Recipe recipe;  ///< What the preset chose for the main model; no epochs if it has no network.
    std::optional<double> threshold;  ///< Only for data with an out-of-scope label.
};

inline constexpr auto heldOutIntentsNote =
    "The threshold was chosen by holding out whole intents, as stand-ins for out-of-scope traffic.";

/// Trains a run. The same spec and data give the same predictions, whatever else the process is
/// doing and however often the run was stopped and resumed.
TrainingResult train(const ResolvedSpec& spec, const Dataset& dataset,
                     const TrainingOptions& options = {}, const Task& task = {});

}  // namespace tailscope
