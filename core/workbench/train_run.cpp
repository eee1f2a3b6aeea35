#include <algorithm>
#include <format>

#include <nlohmann/json.hpp>

#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/learn/encoder_choice.h"
#include "core/learn/recipe.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/training.h"
#include "core/workbench/run_records.h"
#include "core/workbench/runs.h"
#include "core/workbench/signals.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

Json settingsOf(const RunSpec& spec) {
    Json settings = toJson(spec);
    settings["recipe"] = recipeVersion;
    return settings;
}

Json identityOf(const RunSpec& spec) {
    Json identity = settingsOf(spec);
    Triggers sorted = spec.triggers;
    std::ranges::sort(sorted);
    identity["triggers"] = remedyNamed(spec.remedy).skips != nullptr ? Json(sorted) : Json();
    if (const std::string files = filesFingerprint(spec); !files.empty()) identity["files"] = files;
    return identity;
}

}  // namespace

RunSpec settle(Workspace& workspace, const DatasetPtr& dataset, RunSpec spec) {
    validate(spec);
    spec = settleModel(std::move(spec), *dataset);
    if (!spec.focus.empty()) spec.focus = findSymbol(*dataset, spec.focus).toString();
    if (spec.symbol.empty()) return spec;
    const Symbol symbol = findSymbol(*dataset, spec.symbol);
    spec.symbol = symbol.toString();
    spec.order = spec.order.value_or(defaultOrder(*dataset));
    const Rows whole = growthSplit(
        *dataset, orderForGrowth(*dataset, dataset->rowsOf(Split::Train), GrowthOrder::Stored),
        symbol, spec.keep.value_or(defaultKeepOf(symbol)), maxSize);
    spec.keep = std::ranges::count_if(
        whole, [&](std::size_t row) { return symbol.isIn(dataset->examples[row]); });
    if (spec.size >= std::ssize(whole)) spec.size.reset();
    if (spec.triggers.empty()) spec.triggers = triggersOf(workspace, WordIndex(dataset), symbol);
    if (spec.triggers.empty() && remedyNamed(spec.remedy).skips != nullptr) {
        throw InputError(
            std::format("No word marks {} out, so {} has no rows to skip. Give it --triggers.",
                        symbol.name, spec.remedy));
    }
    return spec;
}

std::string runIdOf(const RunSpec& spec, const Dataset& dataset) {
    return runIdOf(identityOf(spec), dataset);
}

std::string titleOf(const RunSpec& spec) {
    const bool parses = !spec.parser.empty();
    std::string title =
        parses ? spec.parser : std::format("{}, {}", shortNameOf(spec.encoder), spec.method);
    if (isPretrained(spec.encoder)) {
        if (parses) title += ", " + shortNameOf(spec.encoder);
        if (!spec.tune.empty() && spec.tune != (parses ? "frozen" : "all"))
            title += ", " + spec.tune;
    }
    if (spec.precision != RunSpec{}.precision) title += ", " + spec.precision;
    if (!spec.vectors.empty()) title += ", " + fs::path(spec.vectors).filename().string();
    if (spec.beam != RunSpec{}.beam) title += std::format(", beam {}", spec.beam);
    if (!spec.constraints) title += ", unconstrained";
    if (!spec.symbol.empty()) {
        title += std::format(", {} {} in {}", spec.keep.value_or(defaultKeep), spec.symbol,
                             spec.size ? withCommas(*spec.size) : "max");
    }
    if (spec.remedy != RunSpec{}.remedy) title += ", " + spec.remedy;
    if (!spec.focus.empty()) title += " for " + spec.focus;
    if (spec.preset != RunSpec{}.preset) title += ", " + spec.preset;
    if (spec.epochs) title += ", " + counted(*spec.epochs, "epoch");
    if (spec.batchSize) title += std::format(", batch {}", *spec.batchSize);
    if (spec.learningRate) title += std::format(", rate {}", *spec.learningRate);
    if (spec.folds) title += std::format(", {} folds", *spec.folds);
    return std::format("{}, seed {}", title, spec.seed);
}

std::optional<RunSpec> specOf(const Run& run) {
    if (run.spec.empty()) return std::nullopt;
    return specFromJson(Json::parse(run.spec));
}

Run trainRun(Workspace& workspace, const TrainRequest& request, const Task& task) {
    const Stopwatch watch;
    validate(request.spec);
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    const RunSpec spec = settle(workspace, dataset, request.spec);
    Json identity = identityOf(spec);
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
    TrainingResult result = train(spec, *dataset, options, task);
    identity.erase("seed");
    Run run = recordRun(workspace,
                        {.id = id,
                         .title = titleOf(spec),
                         .method = spec.parser.empty() ? spec.method : spec.parser,
                         .settings = settingsOf(result.resolved).dump(),
                         .spec = toJson(spec).dump(),
                         .symbol = spec.symbol,
                         .group = runIdOf(identity, *dataset),
                         .seconds = std::max(watch.seconds(), result.trainSeconds),
                         .trainSeconds = result.trainSeconds,
                         .crossValidated = result.crossValidated,
                         .untestedLabels = std::move(result.untestedLabels),
                         .notes = std::move(result.notes),
                         .weights = request.keepWeights ? weightsName : "",
                         .curve = std::move(result.curve)},
                        dataset, result.predictions, result.analysis);
    std::error_code ignored;
    fs::remove_all(options.checkpoints, ignored);
    return run;
}

}  // namespace tailscope
