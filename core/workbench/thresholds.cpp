#include <algorithm>
#include <format>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/workbench/predictions.h"
#include "core/workbench/run_records.h"

namespace tailscope {

std::optional<Run> devRunOf(Workspace& workspace, const Run& run) {
    if (run.scores.contains(Split::Dev)) return run;
    std::vector<Run> runs = workspace.runs();
    for (Run& other : runs | std::views::reverse) {
        if (run.isImported() && other.isImported() && other.dataset == run.dataset &&
            other.mainSplit() == Split::Dev) {
            return std::move(other);
        }
    }
    return std::nullopt;
}

SuggestedThreshold suggestThreshold(Workspace& workspace, const std::optional<Run>& dev,
                                    const DatasetPtr& dataset, double target) {
    if (!dev) {
        return {.reason =
                    "A threshold chosen on test rows would flatter them. Add this model's "
                    "predictions on the dev split to have one suggested."};
    }
    return suggestThreshold(*loadEvaluation(workspace, *dev, Split::Dev, dataset), target);
}

Run storeWithThreshold(Workspace& workspace, const Run& run, double threshold) {
    const DatasetPtr dataset = workspace.dataset(run.dataset);
    const std::string& outOfScope = dataset->traits.outOfScope;
    std::map<Split, std::vector<Prediction>> predictions;
    for (const Split split : std::views::keys(run.scores)) {
        predictions[split] = workspace.predictions(run.id, split);
        applyThreshold(predictions[split], threshold, outOfScope);
    }
    const Json settings{{"of", run.id}, {"threshold", threshold}};
    const std::string id = runIdOf(settings, *dataset);
    Run cut{.id = id,
            .title = std::format("{}, threshold {}", run.title, threshold),
            .method = importedMethod,
            .settings = settings.dump(),
            .group = id,
            .crossValidated = run.crossValidated,
            .untestedLabels = run.untestedLabels,
            .notes = run.notes};
    cut.notes.push_back(describeThreshold(threshold, outOfScope));
    return recordRun(workspace, std::move(cut), dataset, predictions);
}

}  // namespace tailscope
