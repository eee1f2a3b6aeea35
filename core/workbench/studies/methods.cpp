#include "core/workbench/studies/methods.h"

#include <algorithm>
#include <ranges>
#include <set>

#include "core/workbench/runs.h"

namespace tailscope {
namespace {

/// The title less its seed, and less its encoder where that is the default one.
std::string nameOfGroup(const Run& run) {
    if (run.isImported()) return run.title;
    const std::string usual = std::string(tinyEncoder) + ", ";
    const std::string name = run.title.substr(0, run.title.rfind(", seed "));
    return name.starts_with(usual) ? name.substr(usual.size()) : name;
}

std::vector<MethodRow> groupBySeed(const std::vector<Run>& runs, Split split) {
    std::vector<MethodRow> rows;
    for (const Run& run : runs) {
        if (!run.scores.contains(split)) continue;
        const auto found = std::ranges::find(
            rows, run.group, [](const MethodRow& row) { return row.runs.front().group; });
        (found != rows.end() ? *found : rows.emplace_back(nameOfGroup(run))).runs.push_back(run);
    }
    const std::vector<Choice> methods = methodChoices();
    std::ranges::stable_sort(rows, {}, [&methods](const MethodRow& row) {
        return std::ranges::find(methods, row.runs.front().method, &Choice::name) - methods.begin();
    });
    // Seeds are resampled by their place, which must not depend on which finished first.
    for (MethodRow& row : rows) std::ranges::sort(row.runs, {}, &Run::id);
    return rows;
}

}  // namespace

MethodTable compareMethods(Workspace& workspace, const DatasetPtr& dataset,
                           const std::vector<Run>& runs, Split split, Weighting weighting,
                           const Task& task) {
    MethodTable table{groupBySeed(runs, split)};
    if (table.rows.empty()) return table;
    const auto baseline = std::ranges::max_element(table.rows, {}, [](const MethodRow& row) {
        return row.runs.front().method == RunSpec{}.method ? row.runs.size() : 0;
    });
    table.baseline = baseline - table.rows.begin();
    for (MethodRow& row : table.rows) {
        task.throwIfStopped();
        for (const Run& run : row.runs)
            row.evaluations.push_back(loadEvaluation(workspace, run, split, dataset));
        row.scores = scoreSegments(row.evaluations, weighting);
    }

    std::vector<Difference*> all;
    for (MethodRow& row : table.rows) {
        task.throwIfStopped();
        // Out-of-fold predictions are of other rows than a test set's.
        if (&row == &*baseline ||
            row.runs.front().crossValidated != baseline->runs.front().crossValidated)
            continue;
        row.comparison = pairUp(baseline->evaluations, row.evaluations);
        for (const auto& [segment, scores] : row.scores) {
            all.push_back(&(row.differences[segment] =
                                differenceOn(row.comparison, inSegment(segment), weighting)));
        }
    }
    allowForMultipleTests(all);
    return table;
}

std::size_t keepNewestGroups(std::vector<Run>& runs, const Run& wanted) {
    std::set<std::string> kept{wanted.group};
    std::set<std::string> methods{wanted.method};
    std::set<std::string> gone;
    for (const bool firstsOnly : {true, false}) {
        for (const Run& run : runs | std::views::reverse) {
            const bool isDue = !firstsOnly || methods.insert(run.method).second;
            if (isDue && kept.size() < 12) kept.insert(run.group);
            if (!firstsOnly && !kept.contains(run.group)) gone.insert(run.group);
        }
    }
    std::erase_if(runs, [&gone](const Run& run) { return gone.contains(run.group); });
    return gone.size();
}

std::vector<Run> plainRunsOn(Workspace& workspace, const DatasetRef& dataset) {
    const DatasetRef exact = workspace.resolve(dataset);
    std::vector<Run> runs = workspace.runs();
    std::erase_if(runs,
                  [&exact](const Run& run) { return run.dataset != exact || !run.symbol.empty(); });
    return runs;
}

}  // namespace tailscope
