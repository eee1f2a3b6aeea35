#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/folder_lock.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/train/model_folders.h"
#include "core/learn/train/training.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/run_records.h"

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

bool isWhole(const fs::path& weights) try {
    const fs::path encoder = pretrainedFolderOf(weights);
    return encoder.empty() || fs::exists(encoder);
} catch (const Error&) {
    return false;
}

}  // namespace

RunSpec resolveSpec(Workspace& workspace, const DatasetPtr& dataset, RunSpec spec) {
    validate(spec);
    spec = resolveModel(std::move(spec), *dataset);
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
            fmt::format("No word marks {} out, so {} has no rows to skip. Give it --triggers.",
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
        parses ? spec.parser : fmt::format("{}, {}", shortNameOf(spec.encoder), spec.method);
    if (isPretrained(spec.encoder)) {
        if (parses) title += ", " + shortNameOf(spec.encoder);
        if (!spec.tune.empty() && spec.tune != (parses ? "frozen" : "all"))
            title += ", " + spec.tune;
    }
    if (spec.precision != RunSpec{}.precision) title += ", " + spec.precision;
    if (!spec.vectors.empty()) title += ", " + fs::path(spec.vectors).filename().string();
    if (spec.beam != RunSpec{}.beam) title += fmt::format(", beam {}", spec.beam);
    if (!spec.constraints) title += ", unconstrained";
    if (!spec.symbol.empty()) {
        title += fmt::format(", {} {} in {}", spec.keep.value_or(defaultKeep), spec.symbol,
                             spec.size ? withCommas(*spec.size) : "max");
    }
    if (spec.remedy != RunSpec{}.remedy) title += ", " + spec.remedy;
    if (!spec.focus.empty()) title += " for " + spec.focus;
    if (spec.preset != RunSpec{}.preset) title += ", " + spec.preset;
    if (spec.epochs) title += ", " + counted(*spec.epochs, "epoch");
    if (spec.batchSize) title += fmt::format(", batch {}", *spec.batchSize);
    if (spec.learningRate) title += fmt::format(", rate {}", *spec.learningRate);
    if (spec.folds) title += fmt::format(", {} folds", *spec.folds);
    return fmt::format("{}, seed {}", title, spec.seed);
}

std::optional<RunSpec> specOf(const Run& run) {
    if (run.spec.empty()) return std::nullopt;
    return specFromJson(Json::parse(run.spec));
}

RunBundle prepareRun(const RunSpec& spec, const Dataset& dataset, bool keepWeights) {
    Json identity = identityOf(spec);
    const std::string id = runIdOf(identity, dataset);
    identity.erase("seed");
    return {{.id = id,
             .title = titleOf(spec),
             .dataset = dataset.ref,
             .method = spec.parser.empty() ? spec.method : spec.parser,
             .spec = toJson(spec).dump(),
             .symbol = spec.symbol,
             .group = runIdOf(identity, dataset),
             .weights = keepWeights ? id + ".safetensors" : ""},
            dataset.hash};
}

RunBundle executeRun(RunBundle order, const DatasetPtr& dataset, const fs::path& models,
                     const RunFiles& files,
                     const std::function<void(const CurvePoint&)>& onCurvePoint, const Task& task) {
    const Stopwatch watch;
    Run& run = order.run;
    const RunSpec asked = specFromJson(Json::parse(run.spec));
    RunSpec spec = asked;
    if (!files.encoder.empty()) spec.encoder = files.encoder;
    if (!files.vectors.empty()) spec.vectors = files.vectors;
    TrainingResult result = train(spec, *dataset,
                                  {.checkpoints = checkpointsOf(models, run.id),
                                   .weights = run.weights.empty() ? "" : models / run.weights,
                                   .onCurvePoint = onCurvePoint},
                                  task);
    result.resolved.encoder = asked.encoder;
    result.resolved.vectors = asked.vectors;
    run.settings = settingsOf(result.resolved).dump();
    run.seconds = std::max(watch.seconds(), result.trainSeconds);
    run.trainSeconds = result.trainSeconds;
    run.crossValidated = result.crossValidated;
    run.untestedLabels = std::move(result.untestedLabels);
    run.notes = std::move(result.notes);
    run.curve = std::move(result.curve);
    order.predictions = std::move(result.predictions);
    order.analysis = std::move(result.analysis);
    if (spec.parser.empty()) run.threshold = thresholdFor(*dataset);
    run.score(dataset, order.predictions);
    return order;
}

Run trainRun(Workspace& workspace, const TrainRequest& request, const Task& task) {
    validate(request.spec);
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    const RunBundle order =
        prepareRun(resolveSpec(workspace, dataset, request.spec), *dataset, request.keepWeights);
    const fs::path models = workspace.makeModelsFolder();
    const auto findStored = [&] {
        std::optional<Run> stored = workspace.findRun(order.run.id);
        if (stored && request.keepWeights &&
            (stored->weights.empty() || !isWhole(models / stored->weights))) {
            stored.reset();
        }
        if (stored && request.onCurvePoint)
            std::ranges::for_each(stored->curve, request.onCurvePoint);
        return stored;
    };
    if (std::optional<Run> stored = findStored()) return std::move(*stored);

    const fs::path checkpoints = checkpointsOf(models, order.run.id);
    const FolderLock lock(checkpoints, task);
    // Another program may have had the lock for this very run.
    if (std::optional<Run> stored = findStored()) return std::move(*stored);
    Run run =
        storeRun(workspace, executeRun(order, dataset, models, {}, request.onCurvePoint, task));
    std::error_code ignored;
    fs::remove_all(checkpoints, ignored);
    return run;
}

}  // namespace tailscope
