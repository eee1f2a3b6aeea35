#include "core/workbench/evaluation/verdicts.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/files.h"
#include "core/present/report/report.h"
#include "core/workbench/evaluation/comparisons.h"
#include "core/workbench/evaluation/run_findings.h"
#include "core/workbench/runs/predictions.h"

namespace tailscope {
namespace {

struct Baseline {
    std::string title;
    EvaluationPtr evaluation;
    std::string reading;
};

/// Leaves out rows that the baseline has no prediction for: they are newer, and not its mistakes.
EvaluationPtr evaluateKnown(const DatasetPtr& dataset, std::vector<Prediction> predictions,
                            std::optional<double> threshold) {
    std::erase_if(predictions, [](const Prediction& each) { return each.missing; });
    return evaluate(dataset, std::move(predictions), threshold);
}

Baseline loadBaseline(Workspace& workspace, const std::string& named, const ReadOptions& options,
                      const Run& run, const DatasetPtr& dataset, const Task& task) {
    if (named.empty()) return {};
    if (std::error_code ignored; !std::filesystem::exists(named, ignored)) {
        if (named.find_first_of("./") != std::string::npos) {
            throw InputError(
                fmt::format("There is no file {}. Write one with `predictions RUN --output {}`.",
                            named, named));
        }
        const Run other = workspace.run(named);
        if (!other.scores.contains(run.mainSplit()))
            throw InputError(
                fmt::format("Run {} has no {} predictions.", other.id, nameOf(run.mainSplit())));
        return {other.title,
                evaluateKnown(
                    other.dataset == dataset->ref ? dataset : workspace.dataset(other.dataset),
                    workspace.predictions(other.id, run.mainSplit()), other.threshold)};
    }
    const ScoreRequest request{.predictions = named, .split = run.mainSplit(), .options = options};
    ReadPredictions read = readPredictions(*dataset, request, task);
    return {request.predictions.filename().string(),
            evaluateKnown(dataset, std::move(read.predictions), {}),
            read.reading.empty() ? "" : "In the baseline: " + read.reading};
}

GateRules rulesOf(const GateRequest& request) {
    GateRules given = request.config.empty() ? GateRules() : readGateRules(request.config);
    std::vector<GateRule>& rules = given.rules;
    if (request.maxDrop) {
        if (rules.empty() || rules.front().scope != GateScope::Overall)
            rules.insert(rules.begin(), {GateScope::Overall, "all"});
        rules.front().limit.maxDrop = request.maxDrop;
        rules.front().limit.noRealDrop = false;
    }
    if (rules.empty()) rules = defaultGateRules();
    return given;
}

std::optional<Run> subjectOf(Workspace& workspace, const HtmlReportRequest& request) {
    if (!request.run.empty()) return workspace.run(request.run);
    const DatasetRef& wanted = request.dataset;
    std::vector<Run> runs = workspace.runs();
    std::erase_if(runs, [&wanted](const Run& run) {
        return !run.symbol.empty() || (!wanted.name.empty() && run.dataset.name != wanted.name) ||
               (wanted.version != 0 && run.dataset.version != wanted.version);
    });
    // Prefers a run with test rows: one with only dev rows exists to choose a threshold.
    std::ranges::stable_sort(runs, {}, &Run::mainSplit);
    return runs.empty() ? std::nullopt : std::optional(runs.back());
}

}  // namespace

GateResult gateRun(Workspace& workspace, const GateRequest& request, const Task& task) {
    GateRules rules = rulesOf(request);
    const Run run = workspace.run(request.run);
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, run.mainSplit());
    const Baseline baseline =
        loadBaseline(workspace, request.baseline, request.options, run, evaluation->dataset, task);

    for (const Slice& slice : rules.slices) validate(slice, *evaluation->dataset);
    for (Slice& saved : workspace.slices(run.dataset.name)) {
        if (std::ranges::count(rules.slices, saved.name, &Slice::name) == 0)
            rules.slices.push_back(std::move(saved));
    }
    std::ranges::move(tailsOf(workspace, *evaluation, task), std::back_inserter(rules.slices));
    GateResult result = judgeGate(evaluation, baseline.evaluation, rules.rules, rules.slices);
    result.run = run.title;
    result.baseline = baseline.title;
    result.leakage = run.leakage;
    result.notes = describePower(result);
    std::ranges::copy(run.allNotes(), std::back_inserter(result.notes));
    if (!baseline.reading.empty()) result.notes.push_back(baseline.reading);
    if (result.comparison)
        std::ranges::move(notesOn(*result.comparison, "the baseline", "the run"),
                          std::back_inserter(result.notes));
    return result;
}

std::string writeReport(Workspace& workspace, const HtmlReportRequest& request, const Task& task) {
    const std::optional<Run> run = subjectOf(workspace, request);
    ReportSubject subject{.masks = request.masks};
    if (run) {
        RunFindings found = findingsOf(workspace, {.run = run->id}, task.part(0, 0.6));
        subject.run = found.findings.run;
        subject.dataset = subject.run->dataset;
        subject.runTitle = run->title;
        subject.rows = describeScoredRows(*run);
        subject.findings = std::move(found.findings);
        subject.followUps = std::move(found.earlier);
        constexpr std::size_t runsInTrend = 10;
        subject.trend = trendOf(workspace, run->dataset.name, runsInTrend, run->id, {task.stop});
        subject.slices = tailsAndSlicesOf(workspace, *run, *subject.run, {task.stop});
        subject.notes = run->allNotes();
        subject.notes.insert(subject.notes.begin(),
                             fmt::format("Run {}, of {}.", run->id, run->created.substr(0, 10)));
        if (const Baseline baseline = loadBaseline(workspace, request.baseline, request.options,
                                                   *run, subject.dataset, task);
            baseline.evaluation) {
            subject.baselineTitle = baseline.title;
            subject.comparison =
                compare({baseline.evaluation}, {subject.run}, Weighting::Traffic, subject.slices);
            std::ranges::move(notesOn(*subject.comparison, "the baseline", "the run"),
                              std::back_inserter(subject.notes));
        }
    } else if (const std::vector<DatasetVersion> versions = workspace.versions();
               versions.empty() || !request.baseline.empty()) {
        throw InputError(fmt::format("{} has {} to report on yet.", workspace.path().string(),
                                     versions.empty() ? "no data" : "no run"));
    } else {
        subject.dataset =
            workspace.dataset(request.dataset.name.empty() ? versions.back().ref : request.dataset);
    }

    writeFile(request.output, renderReport(subject, task.part(0.6, 1)));
    return run ? run->id : subject.dataset->ref.toString();
}

}  // namespace tailscope
