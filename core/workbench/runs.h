#pragma once

#include <filesystem>
#include <functional>
#include <optional>
#include <string>

#include "core/analysis/metrics/comparison.h"
#include "core/base/task.h"
#include "core/formats/formats.h"
#include "core/learn/nlu/predictor.h"
#include "core/learn/parser/parser.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/spec/run_spec.h"
#include "core/store/workspace.h"

// The use cases that make and read runs.

namespace tailscope {

struct TrainRequest {
    DatasetRef dataset;
    RunSpec spec;
    bool keepWeights = true;
    /// Called about 100 times a run, on the training thread. A resumed run first replays its
    /// points.
    std::function<void(const CurvePoint&)> onCurvePoint;
    DatasetPtr loaded;   ///< That data set, if it is already loaded.
    bool again = false;  ///< Trains even if the run is stored. It keeps its title and remark.
};

/// Calls `resolveModel`. For a growth split, also fills in the symbol's full name, the order, and
/// the saved or suggested triggers, and limits `keep` and `size` to what the data has. Throws
/// InputError for a spec that does not fit the data.
ResolvedSpec resolveSpec(Workspace& workspace, const DatasetPtr& dataset, RunSpec asked,
                         const Hardware& hardware = Hardware::local());

/// Triggers are part of the id only where they change the training rows.
std::string runIdOf(const ResolvedSpec& spec, const Dataset& dataset);
std::string titleOf(const RunSpec& spec);

/// Absent for a run of imported predictions.
std::optional<ResolvedSpec> specOf(const Run& run);

/// Trains, evaluates and stores one run, or returns the stored one that has the same spec and data.
/// When stopped it saves a checkpoint and throws Stopped; the same request then resumes.
Run trainRun(Workspace& workspace, const TrainRequest& request, const Task& task = {});

struct ScoreRequest {
    DatasetRef dataset;
    std::filesystem::path predictions;
    Split split = Split::Test;
    ReadOptions options;
    std::optional<double> threshold;  ///< An answer with less confidence is out of scope.
    std::string title;                ///< Default: the file's name.
    DatasetPtr loaded;                ///< That data set, if it is already loaded.
    /// In place of `predictions`: a Transformers classifier, or a model file that `allowModel` has
    /// seen.
    std::string model;
    bool fresh = false;  ///< A server is asked again, whatever is cached.
};

/// Stores another model's predictions as a run.
Run scorePredictions(Workspace& workspace, const ScoreRequest& request, const Task& task = {});

/// Throws InputError when the run has no predictions on that split. Pass the run's data set if it
/// is already loaded.
EvaluationPtr loadEvaluation(Workspace& workspace, const Run& run, Split split,
                             DatasetPtr dataset = {});

/// Both throw InputError, saying why, when the run has no weights, or is of the other kind.
Predictor loadPredictor(const Workspace& workspace, const Run& run,
                        Precision precision = Precision::Fp32);
Parser loadParser(const Workspace& workspace, const Run& run);

}  // namespace tailscope
