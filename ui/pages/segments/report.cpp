#include "ui/pages/segments/report.h"

#include <QJsonDocument>
#include <QJsonObject>
#include <algorithm>
#include <future>
#include <map>
#include <set>
#include <utility>

#include "core/workbench/runs.h"
#include "ui/style/ranks.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr std::size_t mostGroups = 7;  // As many as there are methods.

std::string keyOf(const Run& run) {
    return run.group.empty() ? run.id : run.group;
}

std::vector<RunGroup> groupRuns(const ReportRequest& request) {
    const Run& selected = request.selected;
    std::vector<RunGroup> groups;
    for (const Run& run : request.runs) {
        if (run.dataset != selected.dataset || run.mainSplit() != selected.mainSplit() ||
            run.crossValidated != selected.crossValidated) {
            continue;
        }
        auto group = std::ranges::find(groups, keyOf(run), &RunGroup::key);
        if (group == groups.end()) group = groups.insert(group, {keyOf(run)});
        group->runs.insert(run.id == selected.id ? group->runs.begin() : group->runs.end(), run);
    }
    return groups;
}

/// The oldest go, but a method's only group outlasts another method's second. Returns how many.
std::size_t leaveOutExtra(std::vector<RunGroup>& groups, const std::string& selected) {
    const std::size_t extra = groups.size() - std::min(groups.size(), mostGroups);
    std::map<std::string, int> ofMethod;
    for (const RunGroup& group : groups) ++ofMethod[group.runs[0].method];
    std::set<std::string> leftOut;
    for (const int fewest : {2, 1}) {
        for (const RunGroup& group : groups) {
            int& alike = ofMethod[group.runs[0].method];
            if (leftOut.size() == extra || group.key == selected || alike < fewest) continue;
            if (leftOut.insert(group.key).second) --alike;
        }
    }
    return std::erase_if(groups,
                         [&leftOut](const RunGroup& group) { return leftOut.contains(group.key); });
}

QJsonObject settingsOf(const RunGroup& group) {
    return QJsonDocument::fromJson(QByteArray::fromStdString(group.runs[0].settings)).object();
}

/// The settings in which another group of that method differs, after the method unless it is the
/// only one.
QString describeGroup(const RunGroup& group, const std::vector<RunGroup>& groups) {
    const Run& run = group.runs[0];
    if (run.isImported()) return qt(run.title);
    QStringList parts{qt(run.method)};
    const QJsonObject settings = settingsOf(group);
    for (const QString& key : settings.keys()) {
        const QJsonValue value = settings[key];
        const bool differs = std::ranges::any_of(groups, [&](const RunGroup& other) {
            return other.runs[0].method == run.method && settingsOf(other).value(key) != value;
        });
        if (!differs || key == "seed" || value.isNull()) continue;
        parts << (value.isString() ? value.toString() : key + '=' + value.toVariant().toString());
    }
    const bool oneMethod = std::ranges::all_of(
        groups, [&run](const RunGroup& other) { return other.runs[0].method == run.method; });
    if (oneMethod && parts.size() > 1) parts.removeFirst();
    // The page's subtitle gives the number of seeds when it is the same for all.
    const bool saysSeeds =
        group.runs.size() > 1 && std::ranges::any_of(groups, [&group](const RunGroup& other) {
            return other.runs.size() != group.runs.size();
        });
    return parts.join(", ") +
           (saysSeeds ? QString(" (%1 seeds)").arg(group.runs.size()) : QString());
}

void nameAndColour(std::vector<RunGroup>& groups) {
    std::map<std::string, int> ofMethod;
    std::map<QString, int> ofTitle;
    for (RunGroup& group : groups) {
        group.title = describeGroup(group, groups);
        if (const int earlier = ofTitle[group.title]++)
            group.title += QString(" (%1)").arg(earlier + 1);
        group.colour = colourOfMethod(group.runs[0].method, ofMethod[group.runs[0].method]++);
    }
    // Other people's models have no colour of their own, and take those that are free.
    std::size_t rank = 0;
    for (RunGroup& group : groups) {
        if (!group.runs[0].isImported()) continue;
        while (std::ranges::count(groups, colourOfRank(rank), &RunGroup::colour) > 0) ++rank;
        group.colour = colourOfRank(rank);
    }
}

EvaluationPtr findEvaluation(const ReportRequest& request, const Run& run) {
    if (!request.earlier) return nullptr;
    for (const RunGroup& group : request.earlier->groups) {
        for (std::size_t at = 0; at < group.runs.size(); ++at) {
            if (group.runs[at].id == run.id && group.runs[at].created == run.created &&
                group.evaluations[at]->dataset == request.dataset) {
                return group.evaluations[at];
            }
        }
    }
    return nullptr;
}

void scoreGroup(RunGroup& group, const ReportRequest& request, const Task& task) {
    Workspace workspace(request.workspace);
    for (const Run& run : group.runs) {
        task.throwIfStopped();
        const EvaluationPtr known = findEvaluation(request, run);
        group.evaluations.push_back(
            known ? known : loadEvaluation(workspace, run, run.mainSplit(), request.dataset));
    }
    group.scores = scoreSegments(group.evaluations, request.weighting);
    group.slices = scoreSlices(group.evaluations, request.slices, request.weighting);
}

}  // namespace

bool RunGroup::lacksSlots() const {
    return evaluations.front()->ignoresSlots();
}

QString RunGroup::whoseAnswers() const {
    return (runs.size() > 1 ? "That is over all seeds; the answers below are from "
                            : "The answers are from ") +
           qt(runs.front().title) + '.';
}

QString SegmentsReport::titleOf(Segment segment) const {
    if (!run().crossValidated) return ui::titleOf(segment, run().mainSplit());
    return ui::titleOf(segment, Split::Train) + ", cross-validated";
}

SegmentsReportPtr makeReport(const ReportRequest& request, const Task& task) {
    SegmentsReport report{.groups = groupRuns(request), .weighting = request.weighting};
    auto& groups = report.groups;
    const std::string selected = keyOf(request.selected);
    report.groupsLeftOut = leaveOutExtra(groups, selected);
    nameAndColour(groups);
    report.selected = std::ranges::find(groups, selected, &RunGroup::key) - groups.begin();

    std::vector<std::future<void>> scoring;
    scoring.reserve(groups.size());
    for (RunGroup& group : groups) {
        scoring.push_back(
            std::async(std::launch::async, [&] { scoreGroup(group, request, task); }));
    }
    for (std::future<void>& each : scoring) each.get();
    report.gap = tailGap(report.group().scores);
    return std::make_shared<const SegmentsReport>(std::move(report));
}

std::vector<Metric> metricsFor(const SegmentsReport& report) {
    const Evaluation& evaluation = *report.group().evaluations.front();
    if (evaluation.ofPrograms) {
        return {
            {"Exact match", "The share of programs that equal the gold one in canonical form.",
             &Scores::exactMatch},
            {"Leaderboard",
             "SMCalFlow's figure: an exact match on a turn whose references were resolved rightly.",
             &Scores::leaderboard},
            {"Malformed", "The share of programs that do not parse.", &Scores::malformed}};
    }
    std::vector<Metric> metrics{
        {"Intent accuracy", "The share whose intent is right.", &Scores::intentAccuracy}};
    if (evaluation.hasSlots) {
        metrics = {
            {"Semantic accuracy", "The share whose intent and every slot are right.",
             &Scores::semanticAccuracy, true},
            metrics[0],
            {"Slot F1", "F1 on slot spans, weighted by each type's gold count.", &Scores::slotF1},
            {"Slot F1 (micro)", "F1 over all slot spans at once, as most papers report it.",
             &Scores::slotF1Micro}};
    }
    metrics.push_back({"Macro F1", "The mean F1 of the intents, each of which counts the same.",
                       &Scores::macroF1});
    if (!evaluation.dataset->traits.outOfScope.empty()) {
        metrics.insert(
            metrics.end(),
            {{"In-scope accuracy", "Accuracy on the utterances that are not out of scope.",
              &Scores::inScopeAccuracy},
             {"Out-of-scope recall", "The share of out-of-scope utterances that were turned away.",
              &Scores::outOfScopeRecall},
             {"Out-of-scope precision", "The share of those turned away that were out of scope.",
              &Scores::outOfScopePrecision},
             {"In-scope best guess", "In-scope accuracy before any threshold.",
              &Scores::inScopeTop1},
             {"Out-of-scope AUROC",
              "How often an out-of-scope utterance is less sure than one in scope.",
              &Scores::outOfScopeAuroc}});
    }
    return metrics;
}

}  // namespace tailscope::ui
