#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/learn/recipe.h"
#include "core/learn/training.h"
#include "core/workbench/run_records.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

Json settingsOf(const RunSpec& spec) {
    Json settings = toJson(spec);
    settings["recipe"] = recipeVersion;
    return settings;
}

/// The encoder, the method, the seed, and whatever else is not the default.
std::string titleOf(const RunSpec& spec) {
    std::string title = std::format("{}, {}", spec.encoder, spec.method);
    if (spec.preset != RunSpec{}.preset) title += ", " + spec.preset;
    if (spec.epochs) title += ", " + counted(*spec.epochs, "epoch");
    if (spec.batchSize) title += std::format(", batch {}", *spec.batchSize);
    if (spec.learningRate) title += std::format(", rate {}", *spec.learningRate);
    if (spec.folds) title += std::format(", {} folds", *spec.folds);
    return std::format("{}, seed {}", title, spec.seed);
}

}  // namespace

Run trainRun(Workspace& workspace, const TrainRequest& request, const Task& task) {
    const Stopwatch watch;
    validate(request.spec);
    const DatasetPtr dataset = workspace.dataset(request.dataset);
    Json identity = settingsOf(request.spec);
    const std::string id = runIdOf(identity, *dataset);
    const std::string weightsName = id + ".safetensors";
    const fs::path weights = workspace.modelsFolder() / weightsName;

    if (std::optional<Run> stored = workspace.findRun(id);
        stored && (!request.keepWeights || (!stored->weights.empty() && fs::exists(weights)))) {
        if (request.onCurvePoint) std::ranges::for_each(stored->curve, request.onCurvePoint);
        return std::move(*stored);
    }

    const TrainingOptions options{.checkpoints = workspace.modelsFolder() / (id + ".checkpoints"),
                                  .weights = request.keepWeights ? weights : "",
                                  .onCurvePoint = request.onCurvePoint};
    TrainingResult result = train(request.spec, *dataset, options, task);
    identity.erase("seed");
    Run run = recordRun(workspace,
                        {.id = id,
                         .title = titleOf(request.spec),
                         .method = request.spec.method,
                         .settings = settingsOf(result.resolved).dump(),
                         .group = runIdOf(identity, *dataset),
                         .seconds = std::max(watch.seconds(), result.trainSeconds),
                         .trainSeconds = result.trainSeconds,
                         .crossValidated = result.crossValidated,
                         .untestedLabels = std::move(result.untestedLabels),
                         .notes = std::move(result.notes),
                         .weights = request.keepWeights ? weightsName : "",
                         .curve = std::move(result.curve)},
                        dataset, result.predictions);
    std::error_code ignored;
    fs::remove_all(options.checkpoints, ignored);
    return run;
}

}  // namespace tailscope
