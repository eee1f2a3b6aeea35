#include "core/workbench/runs/run_records.h"

#include <algorithm>
#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/hash.h"
#include "core/data/domains.h"
#include "core/hub/models.h"
#include "core/io/json/json_text.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs.h"

namespace tailscope {

std::string runIdOf(const Json& settings, const Dataset& dataset) {
    // Sorted, and without what is unset, so that a new optional setting renames no run.
    nlohmann::json identity{{"dataset", dataset.ref.name}, {"content", dataset.hash}};
    for (const auto& [key, value] : settings.items()) {
        if (!value.is_null()) identity[key] = value;
    }
    return sha256(identity.dump()).substr(0, 12);
}

Run storeRun(Workspace& workspace, const RunBundle& bundle) {
    const DatasetRef& ref = bundle.run.dataset;
    const auto isItsData = [&](const DatasetVersion& version) {
        return version.ref == ref && version.hash == bundle.datasetHash;
    };
    if (std::ranges::none_of(workspace.versions(), isItsData)) {
        throw InputError(
            fmt::format("{} has been deleted since run {} began, so the run is not stored.",
                        ref.toString(), bundle.run.id));
    }
    return workspace.addRun(bundle.run, bundle.predictions, bundle.analysis);
}

std::filesystem::path checkpointsOf(const std::filesystem::path& models, const std::string& id) {
    return models / (id + ".checkpoints");
}

Run recordRun(Workspace& workspace, Run run, const DatasetPtr& dataset,
              std::map<Split, std::vector<Prediction>> predictions) {
    run.dataset = dataset->ref;
    RunBundle bundle{std::move(run), dataset->hash, std::move(predictions)};
    bundle.run.score(dataset, bundle.predictions);
    return storeRun(workspace, bundle);
}

EvaluationPtr loadEvaluation(Workspace& workspace, const Run& run, Split split,
                             DatasetPtr dataset) {
    std::vector<Prediction> predictions = workspace.predictions(run.id, split);
    if (predictions.empty()) {
        throw InputError(fmt::format("Run {} has no {} predictions.", run.id, nameOf(split)));
    }
    if (!dataset || dataset->ref != run.dataset) dataset = workspace.dataset(run.dataset);
    return evaluate(withHoldOut(std::move(dataset), run.domains, run.holdOut),
                    std::move(predictions), run.threshold);
}

std::string ownModelOf(const Run& run) {
    return stringMemberOf(tryReadJson(run.settings), "model");
}

std::filesystem::path weightsOf(const Workspace& workspace, const Run& run) {
    if (run.isImported()) {
        throw InputError(fmt::format(
            "Run {} holds another model's predictions, so there is no model here to try.", run.id));
    }
    std::filesystem::path weights = workspace.modelsFolder() / run.weights;
    if (run.weights.empty() || !std::filesystem::exists(weights)) {
        throw InputError(fmt::format(
            "Run {} has no weights in {}. Train it again with the same settings to get them; its "
            "scores are safe.",
            run.id, workspace.modelsFolder().filename().string()));
    }
    return weights;
}

std::optional<Threshold> thresholdOf(const Workspace& workspace, const Run& run) {
    if (!run.threshold) return std::nullopt;
    return Threshold{*run.threshold, Workspace(workspace.path()).traits(run.dataset).outOfScope};
}

Predictor loadPredictor(const Workspace& workspace, const Run& run, Precision precision) {
    if (const std::string name = ownModelOf(run); !name.empty()) {
        if (!isModelFile(name) && !findModel(name))
            throw InputError(fmt::format(
                "The model {} is not on this machine. Score it again to fetch it.", name));
        const ModelContext context{.models = workspace.modelsFolder(),
                                   .dataset = Workspace(workspace.path()).dataset(run.dataset),
                                   .trained = run.isImported() ? "" : weightsOf(workspace, run),
                                   .precision = precision};
        return {openOwnModel(name, context), context.dataset->traits.outOfScope, run.threshold};
    }
    return Predictor(weightsOf(workspace, run), 0, thresholdOf(workspace, run), precision);
}

Parser loadParser(const Workspace& workspace, const Run& run) {
    return Parser(weightsOf(workspace, run));
}

}  // namespace tailscope
