#include "core/workbench/evaluation/comparisons.h"

#include <algorithm>
#include <cmath>
#include <fmt/format.h>
#include <map>

#include <nlohmann/json.hpp>

#include "core/analysis/metrics/confidence.h"
#include "core/base/json.h"
#include "core/base/wording.h"
#include "core/workbench/evaluation/run_findings.h"
#include "core/workbench/runs.h"

namespace tailscope {
namespace {

Split sharedSplit(const std::vector<Run>& a, const std::vector<Run>& b) {
    for (const Split split : {Split::Test, Split::Dev, Split::Train}) {
        const auto has = [split](const Run& run) { return run.scores.contains(split); };
        if (std::ranges::all_of(a, has) && std::ranges::all_of(b, has)) return split;
    }
    throw InputError("These runs were scored on different splits, so they have no rows in common.");
}

/// Each setting's values among the runs, as text.
std::map<std::string, std::string> settingsOf(const std::vector<Run>& runs) {
    std::map<std::string, std::vector<std::string>> values;
    for (const Run& run : runs) {
        Json settings = readJson(run.settings);
        settings["data"] = run.dataset.toString();
        for (const auto& [name, value] : settings.items()) {
            if (value.is_null()) continue;
            const std::string text = value.is_string() ? value.get<std::string>() : value.dump();
            if (std::ranges::count(values[name], text) == 0) values[name].push_back(text);
        }
    }
    std::map<std::string, std::string> texts;
    for (auto& [name, all] : values) {
        std::ranges::sort(all);
        texts[name] = joined(all, ", ");
    }
    return texts;
}

/// The cheap side is the one with confidences; of two, the one that is ours, or else the faster.
void addRouting(const Run& a, const Run& b, Weighting weighting, RunComparison& result) {
    const auto isOwn = [](const Run& run) { return run.isImported() || run.cost; };
    if ((!isOwn(a) && !isOwn(b)) || (a.method == commandMethod && b.method == commandMethod))
        return;
    const Evaluation& ofA = *result.comparison.a.front();
    const Evaluation& ofB = *result.comparison.b.front();
    const auto costOf = [&isOwn](const Run& run, const Evaluation& evaluation) {
        return std::tuple(!hasConfidences(evaluation), isOwn(run),
                          run.cost ? run.cost->medianSeconds : INFINITY);
    };
    result.isACheap = costOf(a, ofA) <= costOf(b, ofB);
    result.routing =
        result.isACheap ? routingCurve(ofA, ofB, weighting) : routingCurve(ofB, ofA, weighting);
}

std::vector<SettingChange> changedSettings(const std::vector<Run>& a, const std::vector<Run>& b) {
    std::map<std::string, SettingChange> all;
    for (auto& [name, value] : settingsOf(a)) all[name].a = std::move(value);
    for (auto& [name, value] : settingsOf(b)) all[name].b = std::move(value);
    std::vector<SettingChange> changes;
    for (const auto& [name, change] : all) {
        if (change.a != change.b) changes.push_back({name, change.a, change.b});
    }
    return changes;
}

}  // namespace

std::vector<std::string> notesOn(const Comparison& comparison, const std::string& a,
                                 const std::string& b) {
    std::vector<std::string> notes;
    const Dataset& dataset = *comparison.a.front()->dataset;
    if (comparison.onlyInA + comparison.onlyInB > 0) {
        notes.push_back(
            fmt::format("Left out, being removed, added or reworded: {} of {} and {} of {}.",
                        counted(comparison.onlyInA, "row"), a, withCommas(comparison.onlyInB), b));
    }
    if (comparison.relabelled > 0) {
        notes.push_back(fmt::format("{} new labels; both sides are judged by those of {}.",
                                    counted(comparison.relabelled, "row has", "rows have"),
                                    dataset.ref.toString()));
    }
    return notes;
}

RunComparison compareRuns(Workspace& workspace, const std::vector<Run>& a,
                          const std::vector<Run>& b, Weighting weighting, const Task& task) {
    const Split split = sharedSplit(a, b);
    std::array sides{SeedGroup{a}, SeedGroup{b}};
    for (SeedGroup& side : sides) side.load(workspace, split);
    Comparison comparison =
        compare(sides[0].evaluations, sides[1].evaluations, weighting,
                tailsAndSlicesOf(workspace, sides[1].first(), *sides[1].evaluations.front(), task));
    std::vector<std::string> notes = notesOn(comparison, "A", "B");
    RunComparison result{split, std::move(comparison), changedSettings(a, b), std::move(notes)};
    addRouting(a.front(), b.front(), weighting, result);
    return result;
}

std::vector<TrendPoint> trendOf(Workspace& workspace, const std::string& dataset, std::size_t most,
                                const std::string& until, const Task& task) {
    workspace.resolve({dataset});
    std::vector<Run> runs = workspace.runs();
    if (const auto last = std::ranges::find(runs, until, &Run::id); last != runs.end())
        runs.erase(last + 1, runs.end());
    std::erase_if(runs, [&dataset](const Run& run) {
        return run.dataset.name != dataset || !run.symbol.empty();
    });
    if (std::ranges::count(runs, Split::Test, &Run::mainSplit) > 0)
        std::erase_if(runs, [](const Run& run) { return run.mainSplit() != Split::Test; });

    std::vector<TrendPoint> points;
    const std::size_t first = runs.size() - std::min(most, runs.size());
    EvaluationPtr before;
    for (std::size_t at = first - std::min<std::size_t>(first, 1); at < runs.size(); ++at) {
        task.advance("Comparing the runs",
                     static_cast<double>(points.size()) / static_cast<double>(runs.size() - first));
        const Run& run = runs[at];
        const EvaluationPtr now =
            loadEvaluation(workspace, run, run.mainSplit(), before ? before->dataset : nullptr);
        TrendPoint point{run.id, run.title, run.created, run.dataset,
                         run.scores.at(run.mainSplit()).at(Segment::None)};
        try {
            if (before)
                point.change = differenceOn(pairUp({before}, {now}), inSegment(Segment::None));
        } catch (const InputError&) {
            point.change.reset();  // They have no rows in common.
        }
        if (at >= first) points.push_back(std::move(point));
        before = now;
    }
    return points;
}

}  // namespace tailscope
