#include "core/workbench/evaluation/segment_report.h"

#include <algorithm>
#include <fmt/format.h>
#include <functional>
#include <future>
#include <map>

#include <nlohmann/json.hpp>

#include "core/analysis/findings/tails.h"
#include "core/base/json.h"
#include "core/base/wording.h"
#include "core/data/domains.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/workbench/evaluation/run_findings.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/encoders.h"
#include "core/workbench/runs/titles.h"

namespace tailscope {
namespace {

constexpr std::size_t maxGroups = 7;  // As many as there are methods.

/// Names a group by its method, unless all groups share that, and by the settings in which it
/// differs from other groups of that method.
std::string describeGroup(const ScoredGroup& group, const std::vector<ScoredGroup>& groups) {
    const Run& run = group.first();
    if (run.isImported() || std::ranges::any_of(group.runs, &Run::isNamed)) return group.title();
    std::vector<Json> others;
    for (const ScoredGroup& other : groups) {
        if (other.first().method == run.method) others.push_back(readJson(other.first().settings));
    }
    std::vector<std::string> parts{inPlainWords(run.method)};
    const Json settings = readJson(run.settings);
    const auto isSameModel = [&settings](Json& other) {
        return other["encoder"] == settings.value("encoder", Json()) &&
               other["tune"] == settings.value("tune", Json());
    };
    for (const auto& entry : settings.items()) {
        const Json& value = entry.value();
        const auto differs = [&](Json& other) { return other[entry.key()] != value; };
        if (entry.key() == "seed" || value.is_null() || std::ranges::none_of(others, differs))
            continue;
        // The other settings follow from the model, where that differs.
        const bool namesModel = entry.key() == "encoder" || entry.key() == "tune";
        if (!namesModel && std::ranges::none_of(others, [&](Json& other) {
                return isSameModel(other) && differs(other);
            }))
            continue;
        parts.push_back(value.is_string() ? inPlainWords(shortNameOf(value.get<std::string>()))
                                          : entry.key() + '=' + value.dump());
    }
    const bool isOnlyMethod = std::ranges::all_of(groups, [&run](const ScoredGroup& other) {
        return other.first().isImported() || other.first().method == run.method;
    });
    if (isOnlyMethod && parts.size() > 1) {
        parts.erase(parts.begin());
    } else if (isOnlyMethod && others.size() == 1 && groups.size() > 1) {
        parts = {group.title()};  // Its method would not tell it from the imported runs.
    }

    // If all groups have the same number of seeds, the page shows that number once instead.
    const bool saysSeeds =
        group.runs.size() > 1 && std::ranges::any_of(groups, [&group](const ScoredGroup& other) {
            return other.runs.size() != group.runs.size();
        });
    return joined(parts, ", ") + (saysSeeds ? fmt::format(" ({} seeds)", group.runs.size()) : "");
}

EvaluationPtr findEvaluation(const SegmentsRequest& request, const Run& run) {
    if (!request.earlier) return nullptr;
    for (const ScoredGroup& group : request.earlier->groups) {
        for (std::size_t at = 0; at < group.runs.size(); ++at) {
            const DatasetPtr& rows = group.evaluations[at]->dataset;
            if (group.runs[at].id == run.id && group.runs[at].created == run.created &&
                (rows->whole ? rows->whole : rows) == request.dataset) {
                return group.evaluations[at];
            }
        }
    }
    return nullptr;
}

SegmentScores scoresOf(const ScoredGroup& group, const SegmentsRequest& request) {
    if (request.earlier && request.earlier->weighting == request.weighting) {
        for (const ScoredGroup& known : request.earlier->groups) {
            if (known.evaluations == group.evaluations) return known.scores;
        }
    }
    return scoreSegments(group.evaluations, request.weighting);
}

void inParallel(std::vector<ScoredGroup>& groups, const std::function<void(ScoredGroup&)>& work) {
    std::vector<std::future<void>> started;
    started.reserve(groups.size());
    for (ScoredGroup& group : groups)
        started.push_back(std::async(std::launch::async, work, std::ref(group)));
    for (std::future<void>& each : started) each.get();
}

void scoreGroup(ScoredGroup& group, const SegmentsRequest& request, const DatasetPtr& rows,
                const Task& task) {
    Workspace workspace(request.workspace);
    for (const Run& run : group.runs) {
        task.throwIfStopped();
        const EvaluationPtr known = findEvaluation(request, run);
        group.evaluations.push_back(known ? known
                                          : loadEvaluation(workspace, run, run.mainSplit(), rows));
    }
    group.scores = scoresOf(group, request);
    group.slices = scoreSlices(group.evaluations, request.slices, request.weighting);
}

}  // namespace

SegmentsReportPtr reportOnSegments(const SegmentsRequest& request, const Task& task) {
    const Run& selected = request.selected;
    std::vector<Run> runs = request.runs;
    std::erase_if(runs, [&selected](const Run& run) {
        return run.dataset != selected.dataset || run.mainSplit() != selected.mainSplit() ||
               !run.sharesTestRowsWith(selected);
    });
    SegmentsReport report{.groupsLeftOut = keepNewestGroups(runs, selected, maxGroups),
                          .weighting = request.weighting};
    for (SeedGroup& group : groupBySeed(runs)) {
        if (group.contains(selected.id)) report.selected = report.groups.size();
        std::ranges::stable_partition(
            group.runs, [&selected](const Run& run) { return run.id == selected.id; });
        report.groups.push_back({std::move(group)});
    }

    std::map<std::string, int> namesakes;
    for (ScoredGroup& group : report.groups) {
        group.name = describeGroup(group, report.groups);
        if (const int earlier = namesakes[group.name]++)
            group.name += fmt::format(" ({})", earlier + 1);
    }
    const DatasetPtr rows = withHoldOut(request.dataset, selected.domains, selected.holdOut);
    inParallel(report.groups, [&](ScoredGroup& group) { scoreGroup(group, request, rows, task); });
    report.gap = tailGap(report.group().scores);

    Workspace workspace(request.workspace);
    // The first embedding of a data set can take a minute, which must not hold up the other scores.
    const bool isFirstLook = !request.earlier || request.earlier->run().dataset != selected.dataset;
    report.awaitsTails = isFirstLook && isPretrained(encoderAtHand(workspace, *request.dataset));
    const std::vector<Slice> tails =
        report.awaitsTails ? std::vector<Slice>()
                           : tailsOf(workspace, *report.group().evaluations.front(), task);
    const std::vector<Slice> domains = domainsOf(selected, *report.group().evaluations.front());
    inParallel(report.groups, [&](ScoredGroup& group) {
        group.tails = scoreSlices(group.evaluations, tails, request.weighting);
        group.domains = scoreSlices(group.evaluations, domains, request.weighting);
    });
    report.familiarityGap = familiarityGap(report.group().tails);
    return std::make_shared<const SegmentsReport>(std::move(report));
}

}  // namespace tailscope
