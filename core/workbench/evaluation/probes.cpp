#include "core/workbench/evaluation/probes.h"

#include <fmt/format.h>
#include <functional>

#include "core/base/ranges.h"
#include "core/learn/exchange/classifier.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope {
namespace {

Reader readerOf(const Predictor& predictor) {
    return std::bind_front(&Predictor::read, &predictor);
}

}  // namespace

bool namesModelFolder(const std::string& runOrFolder) {
    std::error_code ignored;
    if (runOrFolder != "latest" && std::filesystem::is_directory(runOrFolder, ignored)) return true;
    if (runOrFolder.find('/') == std::string::npos) return false;
    throw InputError(
        fmt::format("{} is not a folder. Name a run, or what `model save` wrote.", runOrFolder));
}

Explainer::Explainer(const std::filesystem::path& modelFolder)
    : predictor_(loadSavedModel(modelFolder)) {}

Explainer::Explainer(Workspace& workspace, const Run& run, DatasetPtr dataset, const Task& task)
    : predictor_(loadPredictor(workspace, run)),
      workspace_(workspace.path()),
      spec_(specOf(run).value_or(ResolvedSpec())) {
    if (!dataset || dataset->ref != run.dataset) dataset = workspace.dataset(run.dataset);
    words_ = std::make_shared<const WordIndex>(std::move(dataset), task);
}

Explanation Explainer::explain(const std::string& text, const Task& task) const {
    Explanation result{leaveOneWordOut(readerOf(predictor_), text, task)};
    const std::string& intent = result.shading.reading.intents[0].intent;
    if (intent == spec_.symbol) {
        result.triggers = spec_.triggers;
    } else if (words_) {
        Workspace workspace(workspace_);
        result.triggers = triggersOf(workspace, *words_, {.name = intent});
    }
    return result;
}

Robustness robustnessOf(Workspace& workspace, const Run& run, std::uint64_t seed,
                        DatasetPtr dataset, const Task& task) {
    task.advance("Loading the model", 0);
    const Predictor predictor = loadPredictor(workspace, run);
    const EvaluationPtr scored =
        loadEvaluation(workspace, run, run.mainSplit(), std::move(dataset));
    return measureRobustness(readerOf(predictor), scored->dataset,
                             transformed(scored->outcomes, &Outcome::row), seed, task);
}

std::string cautionOnRobustness(const Run& run) {
    return run.crossValidated ? "This run has no test set, so these are the rows that its model "
                                "learnt from. New utterances are likely to flip more often."
                              : "";
}

std::string whyNoModel(const Workspace& workspace, const Run& run) try {
    const std::string own = ownModelOf(run);
    if (own.empty() || !run.isImported()) weightsOf(workspace, run);
    if (isModelFile(own)) readAllowedModel(workspace.modelsFolder(), own);
    return {};
} catch (const InputError& error) {
    return error.what();
}

std::string serverOf(const Run& run) try {
    const std::string own = ownModelOf(run);
    return isModelFile(own) ? ModelDescription::read(own).url : "";
} catch (const InputError&) {
    return {};
}

Predictor loadSavedModel(const std::filesystem::path& folder, int threads, Precision precision) {
    if (exists(folder / "config.json") && !exists(folder / "tailscope-model.safetensors"))
        return {loadClassifier(folder, {}, precision), {}, {}};
    return Predictor(folder, threads, {}, precision);
}

void saveModel(const Workspace& workspace, const Run& run, const std::filesystem::path& folder,
               bool force, const std::string& format) {
    if (!ownModelOf(run).empty())
        throw InputError(
            fmt::format("Run {} is of your own model, {}, so there is nothing to convert.", run.id,
                        ownModelOf(run)));
    if (folder.empty()) throw InputError("Name a folder for the model.");
    std::error_code ignored;
    if (std::filesystem::exists(folder, ignored) &&
        !(std::filesystem::is_directory(folder, ignored) &&
          (force || std::filesystem::is_empty(folder, ignored))))
        throw InputError(fmt::format("{} is there already. Name a new folder.", folder.string()));
    if (format == transformersFormat) return saveAsTransformers(weightsOf(workspace, run), folder);
    saveModelFolder(weightsOf(workspace, run), folder, thresholdOf(workspace, run));
}

}  // namespace tailscope
