#include <algorithm>
#include <fmt/format.h>
#include <ranges>

#include <nlohmann/json.hpp>

#include "core/learn/train/training.h"
#include "core/text/words.h"
#include "core/workbench/runs/predictions.h"
#include "core/workbench/runs/run_copies.h"
#include "core/workbench/runs/run_records.h"
#include "core/workbench/runs/seed_groups.h"

namespace tailscope {
namespace {

/// A run's title without any split name, so that dev-v2.csv and test-v2.csv are the same model's.
std::string modelNameOf(const Run& run) {
    const std::string title = foldCase(run.title.substr(0, run.title.find(", threshold ")));
    std::string name;
    for (const Span token : splitTokens(title)) {
        if (!parseSplit(token.of(title))) name += token.of(title);
    }
    return name;
}

/// The threshold goes before the seed, since a seed group's title ends at the seed.
std::string titleWith(const Run& run, double threshold) {
    const std::size_t seed = seedSuffixOf(run);
    std::string title = run.title.substr(0, seed);
    if (run.threshold) {
        const std::string old = fmt::format(", threshold {}", *run.threshold);
        if (const std::size_t at = title.rfind(old); at != std::string::npos)
            title.erase(at, old.size());
    }
    return fmt::format("{}, threshold {}{}", title, threshold, run.title.substr(seed));
}

}  // namespace

std::optional<Run> devRunOf(Workspace& workspace, const Run& run) {
    if (run.scores.contains(Split::Dev)) return run;
    if (!run.isImported()) return std::nullopt;
    std::vector<Run> namesakes = workspace.runs();
    std::erase_if(namesakes, [&run](const Run& other) {
        const bool isCopy = other.id != run.id && other.threshold;
        return !other.isImported() || other.dataset != run.dataset || isCopy ||
               modelNameOf(other) != modelNameOf(run);
    });
    // Further runs of the same name come from different models that wrote to the same files.
    const auto dev = std::ranges::find(namesakes, Split::Dev, &Run::mainSplit);
    const std::size_t pair = run.threshold && namesakes.size() == 3 ? 3 : 2;
    if (dev == namesakes.end() || namesakes.size() != pair ||
        std::ranges::count(namesakes, Split::Dev, &Run::mainSplit) > 1)
        return std::nullopt;
    return *dev;
}

SuggestedThreshold suggestThreshold(Workspace& workspace, const Run& run,
                                    const std::optional<Run>& dev, const Evaluation& scored,
                                    std::optional<double> target) {
    const bool heldOutIntents = run.threshold && !readJson(run.settings).contains("of") &&
                                std::ranges::count(run.notes, heldOutIntentsNote) > 0;
    if (heldOutIntents && !target && (!dev || dev->id == run.id))
        return {run.threshold, heldOutIntentsNote};
    if (!dev) {
        return {
            .reason =
                run.isImported()
                    ? "A threshold chosen on test rows would flatter them. Add this model's "
                      "predictions on the dev split, under the same title, to have one suggested."
                    : "A threshold chosen on test rows would flatter them, and this run has no dev "
                      "rows."};
    }
    if (dev->id != run.id && !(run.isImported() && dev->isImported())) {
        throw InputError(
            fmt::format("Run {} is another model than run {}, whose threshold it cannot suggest.",
                        dev->id, run.id));
    }
    return suggestThreshold(*loadEvaluation(workspace, *dev, Split::Dev, scored.dataset), scored,
                            target);
}

Run storeWithThreshold(Workspace& workspace, const Run& run, double threshold) {
    const DatasetPtr dataset = workspace.dataset(run.dataset);
    checkThreshold(*loadEvaluation(workspace, run, run.mainSplit(), dataset));
    Run copy = run;
    Json settings = readJson(run.settings);
    settings.emplace("of", run.id);
    settings["threshold"] = threshold;
    copy.id = runIdOf(Json{{"of", settings["of"]}, {"threshold", threshold}}, *dataset);
    copy.group = runIdOf(Json{{"of", run.group}, {"threshold", threshold}}, *dataset);
    copy.title = titleWith(run, threshold);
    copy.settings = settings.dump();
    copy.threshold = threshold;
    return storeCopy(workspace, run, std::move(copy), dataset);
}

}  // namespace tailscope
