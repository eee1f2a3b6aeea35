#include "core/workbench/studies/methods.h"

#include <algorithm>

#include "core/workbench/runs.h"

namespace tailscope {
namespace {

/// The title, without the encoder where that is the default one.
std::string nameOfGroup(const SeedGroup& group) {
    const std::string usual = std::string(tinyEncoder) + ", ";
    const std::string name = group.title();
    return name.starts_with(usual) && !group.first().isImported() ? name.substr(usual.size())
                                                                  : name;
}

std::vector<MethodRow> methodRows(std::vector<Run> runs, Split split) {
    std::erase_if(runs, [split](const Run& run) { return !run.scores.contains(split); });
    std::vector<MethodRow> rows;
    for (const SeedGroup& group : groupBySeed(runs)) rows.push_back({group, nameOfGroup(group)});
    const std::vector<Choice> methods = methodChoices();
    std::ranges::stable_sort(rows, {}, [&methods](const MethodRow& row) {
        return std::ranges::find(methods, row.runs.front().method, &Choice::name) - methods.begin();
    });
    return rows;
}

}  // namespace

MethodTable compareMethods(Workspace& workspace, const DatasetPtr& dataset,
                           const std::vector<Run>& runs, Split split, Weighting weighting,
                           const Task& task) {
    MethodTable table{methodRows(runs, split)};
    if (table.rows.empty()) return table;
    const auto baseline = std::ranges::max_element(table.rows, {}, [](const MethodRow& row) {
        return row.runs.front().method == RunSpec{}.method ? row.runs.size() : 0;
    });
    table.baseline = baseline - table.rows.begin();
    for (MethodRow& row : table.rows) {
        task.throwIfStopped();
        row.load(workspace, split, dataset);
        row.scores = scoreSegments(row.evaluations, weighting);
    }

    std::vector<Difference*> all;
    for (MethodRow& row : table.rows) {
        task.throwIfStopped();
        // Out-of-fold predictions are of other rows than a test set's.
        if (&row == &*baseline || !row.first().sharesTestRowsWith(baseline->first())) continue;
        row.comparison = pairUp(baseline->evaluations, row.evaluations);
        for (const auto& [segment, scores] : row.scores) {
            all.push_back(&(row.differences[segment] =
                                differenceOn(row.comparison, inSegment(segment), weighting)));
        }
    }
    allowForMultipleTests(all);
    return table;
}

std::vector<Run> plainRunsOn(Workspace& workspace, const DatasetRef& dataset) {
    const DatasetRef exact = workspace.resolve(dataset);
    std::vector<Run> runs = workspace.runs();
    std::erase_if(runs,
                  [&exact](const Run& run) { return run.dataset != exact || !run.symbol.empty(); });
    return runs;
}

MethodTable methodsBeside(Workspace& workspace, const DatasetPtr& dataset, const Run& run,
                          Weighting weighting, const Task& task) {
    constexpr std::size_t maxGroups = 12;
    std::vector<Run> runs = plainRunsOn(workspace, run.dataset);
    std::erase_if(runs, [&run](const Run& other) { return !other.sharesTestRowsWith(run); });
    const std::size_t leftOut = keepNewestGroups(runs, run, maxGroups);
    MethodTable table = compareMethods(workspace, dataset, runs, run.mainSplit(), weighting, task);
    table.groupsLeftOut = leftOut;
    return table;
}

}  // namespace tailscope
