#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/folder_lock.h"
#include "core/base/hash.h"
#include "core/base/stopwatch.h"
#include "core/base/wording.h"
#include "core/data/domains.h"
#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/recipe.h"
#include "core/learn/spec/resolve.h"
#include "core/learn/spec/settings.h"
#include "core/learn/train/model_folders.h"
#include "core/learn/train/training.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/models/own_training.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/run_records.h"
#include "core/workbench/runs/unfinished.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

Json settingsOf(const RunSpec& spec) {
    Json settings = toJson(spec);
    settings["recipe"] = recipeVersion;
    return settings;
}

Json identityOf(const RunSpec& spec, const Dataset& dataset) {
    Json identity = settingsOf(spec);
    Triggers sorted = spec.triggers;
    std::ranges::sort(sorted);
    identity["triggers"] = remedyNamed(spec.remedy).skips != nullptr ? Json(sorted) : Json();
    if (const std::string files = filesFingerprint(spec); !files.empty()) identity["files"] = files;
    if (!spec.model.empty()) identity["files"] = ModelDescription::read(spec.model).fingerprint();
    // The data's own hash leaves out the columns that only these runs read.
    if (!spec.domains.empty() || spec.encoder == vectorsEncoder) {
        std::uint64_t columns = 0;
        for (const Example& row : dataset.examples) columns = stableHash(row.extra, columns);
        identity["columns"] = columns;
    }
    return identity;
}

bool isIntactModel(const fs::path& weights) try {
    if (fs::is_directory(weights)) return true;
    const fs::path encoder = pretrainedFolderOf(weights);
    return encoder.empty() || fs::exists(encoder);
} catch (const Error&) {
    return false;
}

}  // namespace

ResolvedSpec resolveSpec(Workspace& workspace, const DatasetPtr& dataset, RunSpec asked,
                         const Hardware& hardware) {
    ResolvedSpec spec = resolveModel(std::move(asked), *dataset, hardware);
    if (!spec.model.empty() &&
        (!isModelFile(spec.model) || ModelDescription::read(spec.model).train.empty()))
        throw InputError(fmt::format(
            "{} is not a model file with a train command. `score --model` scores a model as it is.",
            spec.model));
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

std::string runIdOf(const ResolvedSpec& spec, const Dataset& dataset) {
    return runIdOf(identityOf(spec, dataset), dataset);
}

std::string titleOf(const RunSpec& spec) {
    const bool parses = spec.task() == TaskKind::Programs;
    std::string title =
        parses ? spec.parser : fmt::format("{}, {}", shortNameOf(spec.encoder), spec.method);
    if (!spec.model.empty()) title = fs::path(spec.model).filename().string();
    if (parses && isPretrained(spec.encoder)) title += ", " + shortNameOf(spec.encoder);
    if (!spec.tune.empty() && spec.tune != (parses ? "frozen" : "all")) title += ", " + spec.tune;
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
    for (const Setting& setting : settingTable()) {
        const std::string value = setting.textIn(spec);
        if (setting.inTitle.empty() || value == setting.textIn({})) continue;
        title += ", " + fmt::format(fmt::runtime(setting.inTitle), value);
        if (value == "1" && title.ends_with('s')) title.pop_back();
    }
    return fmt::format("{}, seed {}", title, spec.seed);
}

std::optional<ResolvedSpec> specOf(const Run& run) {
    if (run.spec.empty()) return std::nullopt;
    ResolvedSpec spec(specFromJson(readJson(run.spec)));
    if (!spec.model.empty()) return spec;
    if (!isPretrained(spec.encoder)) spec.device = "cpu";  // It is stored only where it can differ.
    // Release 0.1.0 stored none for tiny, which was always a network.
    if (spec.tune.empty() && spec.task() == TaskKind::Intents) spec.tune = "all";
    return spec;
}

RunBundle prepareRun(const ResolvedSpec& spec, const Dataset& dataset, bool keepWeights) {
    Json identity = identityOf(spec, dataset);
    const std::string id = runIdOf(identity, dataset);
    identity.erase("seed");
    return {{.id = id,
             .title = titleOf(spec),
             .dataset = dataset.ref,
             .method = !spec.model.empty()
                           ? commandMethod
                           : (spec.task() == TaskKind::Intents ? spec.method : spec.parser),
             .spec = toJson(spec).dump(),
             .symbol = spec.symbol,
             .domains = spec.domains,
             .holdOut = spec.holdOut,
             .group = runIdOf(identity, dataset),
             .weights = keepWeights ? id + (spec.model.empty() ? ".safetensors" : ".model") : ""},
            dataset.hash};
}

RunBundle executeRun(RunBundle bundle, const DatasetPtr& dataset, const fs::path& models,
                     const RunFiles& files,
                     const std::function<void(const CurvePoint&)>& onCurvePoint, const Task& task) {
    const Stopwatch watch;
    Run& run = bundle.run;
    ResolvedSpec spec = *specOf(run);
    RunSpec used = spec;
    if (!files.encoder.empty()) spec.encoder = files.encoder;
    if (!files.vectors.empty()) spec.vectors = files.vectors;
    const fs::path weights = run.weights.empty() ? "" : models / run.weights;
    const DatasetPtr rows = withHoldOut(dataset, spec.domains, spec.holdOut);
    TrainingResult result = spec.model.empty()
                                ? train(spec, *rows,
                                        {.checkpoints = checkpointsOf(models, run.id),
                                         .weights = weights,
                                         .onCurvePoint = onCurvePoint},
                                        task)
                                : trainOwnModel(spec, *rows, models, weights, run.cost, task);
    if (result.recipe.epochs > 0) {
        used.epochs = result.recipe.epochs;
        used.batchSize = result.recipe.batchSize;
        used.learningRate = result.recipe.learningRate;
    }
    run.settings = settingsOf(used).dump();
    run.seconds = std::max(watch.seconds(), result.trainSeconds);
    run.trainSeconds = result.trainSeconds;
    run.crossValidated = result.crossValidated;
    run.untestedLabels = std::move(result.untestedLabels);
    run.notes = std::move(result.notes);
    run.curve = std::move(result.curve);
    bundle.predictions = std::move(result.predictions);
    bundle.analysis = std::move(result.analysis);
    run.threshold = result.threshold;
    run.score(rows, bundle.predictions);
    return bundle;
}

Run trainRun(Workspace& workspace, const TrainRequest& request, const Task& task) {
    const DatasetPtr dataset = request.loaded ? request.loaded : workspace.dataset(request.dataset);
    return trainResolved(workspace, resolveSpec(workspace, dataset, request.spec),
                         {.keepWeights = request.keepWeights,
                          .onCurvePoint = request.onCurvePoint,
                          .loaded = dataset,
                          .again = request.again},
                         task);
}

Run trainResolved(Workspace& workspace, const ResolvedSpec& spec, const TrainRequest& request,
                  const Task& task) {
    RunBundle bundle = prepareRun(spec, *request.loaded, request.keepWeights);
    const fs::path models = workspace.makeModelsFolder();
    const auto findStored = [&]() -> std::optional<Run> {
        std::optional<Run> stored = workspace.findRun(bundle.run.id);
        if (!stored) return {};
        if (stored->isNamed) bundle.run.title = stored->title;
        bundle.run.isNamed = stored->isNamed;
        bundle.run.remark = stored->remark;
        const bool lacksModel = request.keepWeights && (stored->weights.empty() ||
                                                        !isIntactModel(models / stored->weights));
        // A user's command would overwrite the stored model before it is known to succeed.
        if (lacksModel || (request.again && spec.model.empty())) return {};
        if (request.onCurvePoint) std::ranges::for_each(stored->curve, request.onCurvePoint);
        return stored;
    };
    if (std::optional<Run> stored = findStored()) return std::move(*stored);

    const fs::path checkpoints = checkpointsOf(models, bundle.run.id);
    const FolderLock lock(checkpoints, task);
    // Another process may have trained this run while it held the lock.
    if (std::optional<Run> stored = findStored()) return std::move(*stored);
    // Only a run that somebody watches is offered again. A study goes on when it is run again.
    if (request.onCurvePoint) noteUnfinished(checkpoints, bundle);
    try {
        Run run = storeRun(
            workspace, executeRun(bundle, request.loaded, models, {}, request.onCurvePoint, task));
        std::error_code ignored;
        fs::remove_all(checkpoints, ignored);
        return run;
    } catch (const InputError&) {
        forgetUnfinished(workspace, bundle.run.id);
        throw;
    }
}

}  // namespace tailscope
