#include "core/workbench/dilution/signals.h"

#include <algorithm>
#include <map>

#include "core/learn/remedies/remedy.h"
#include "core/learn/spec/hyperparameters.h"

namespace tailscope {

Triggers triggersOf(Workspace& workspace, const WordIndex& words, const Symbol& symbol) {
    std::optional<Triggers> saved =
        workspace.savedTriggers(words.dataset().ref.name, symbol.toString());
    return saved ? std::move(*saved) : suggestTriggers(words, symbol);
}

std::vector<GrowthPoint> growthCurves(Workspace& workspace, const DatasetPtr& dataset,
                                      const RunSpec& like, const Task& task) {
    RunSpec plain = like;
    plain.remedy = RunSpec{}.remedy;
    plain.size.reset();
    dropUnusedHyperparameters(plain);
    ResolvedSpec base = resolveSpec(workspace, dataset, plain);
    base.threads = like.threads;
    return curvesAround(workspace, dataset, base, task);
}

std::vector<GrowthPoint> curvesAround(Workspace& workspace, const DatasetPtr& dataset,
                                      const ResolvedSpec& base, const Task& task) {
    const Symbol symbol = findSymbol(*dataset, base.symbol);
    const std::int64_t largest = std::ssize(growthSplit(
        *dataset, orderForGrowth(*dataset, dataset->rowsOf(Split::Train), GrowthOrder::Stored),
        symbol, *base.keep, maxSize));
    const std::vector<Choice> remedies = remedyChoices();

    std::map<std::pair<std::ptrdiff_t, std::int64_t>, GrowthPoint> points;
    for (Run& run : workspace.runs()) {
        if (run.symbol != base.symbol || run.dataset.name != dataset->ref.name) continue;
        const RunSpec stored = *specOf(run);
        ResolvedSpec wanted = base;
        wanted.size = stored.size;
        wanted.remedy = stored.remedy;
        wanted.seed = stored.seed;
        if (!wanted.baseSize) wanted.baseSize = defaultBaseSize(base.task());
        // A study gives a pretrained encoder one thread, and `train` gives it every core.
        if (base.threads == 0) wanted.threads = stored.threads;
        if (runIdOf(wanted, *dataset) != run.id) continue;
        const std::int64_t size = stored.size.value_or(largest);
        GrowthPoint& point = points[{
            std::ranges::find(remedies, stored.remedy, &Choice::name) - remedies.begin(), size}];
        point.remedy = stored.remedy;
        point.size = size;
        const auto hasItsSeed = [&stored](const Run& other) {
            return specOf(other).value_or(ResolvedSpec()).seed == stored.seed;
        };
        if (std::ranges::none_of(point.runs, hasItsSeed)) point.runs.push_back(std::move(run));
    }

    std::vector<GrowthPoint> curves;
    for (auto& [place, point] : points) {
        task.advance("Scoring the runs",
                     static_cast<double>(curves.size()) / static_cast<double>(points.size()));
        std::ranges::sort(point.runs, {}, &Run::id);
        point.load(workspace, Split::Test, dataset);
        point.scores = scoreSymbol(point.evaluations, symbol, base.triggers);
        curves.push_back(std::move(point));
    }
    return curves;
}

std::optional<SymbolScores> symbolScoresOf(Workspace& workspace, const Run& run,
                                           const std::optional<Triggers>& triggers) {
    if (run.symbol.empty()) return std::nullopt;
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, Split::Test);
    return scoreSymbol({evaluation}, findSymbol(*evaluation->dataset, run.symbol),
                       triggers.value_or(specOf(run)->triggers));
}

}  // namespace tailscope
