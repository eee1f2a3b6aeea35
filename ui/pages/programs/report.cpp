#include "ui/pages/programs/report.h"

#include <algorithm>
#include <set>

#include "core/program/reader.h"
#include "core/workbench/runs.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

ProgramsReport survey(const DatasetPtr& dataset) {
    std::set<Split> splits;
    std::set<Segment> segments;
    for (const Example& example : dataset->examples) {
        if (example.program.empty()) continue;
        splits.insert(example.split);
        if (example.segment != Segment::None) segments.insert(example.segment);
    }
    return {dataset,
            dataset->functions(),
            {splits.begin(), splits.end()},
            {segments.begin(), segments.end()}};
}

std::vector<Result> resultsOf(const Evaluation& evaluation, const Task& task) {
    const RowFilter any = [](const Example& /*row*/) { return true; };
    const MistakeSummary summary = countMistakes(evaluation, any, task);
    std::vector<Result> results{rightTurns(evaluation, any), {"Wrong", summary.wrong.outcomes}};
    for (const auto& [kind, turns] : summary.kinds) {
        if (turns.n > 0) results.push_back({titleOf(kind), turns.outcomes});
    }
    if (summary.unanswered.n > 0) results.push_back({"No answer", summary.unanswered.outcomes});
    return results;
}

Rows rowsOf(const Evaluation& evaluation, const Result& result) {
    Rows rows;
    rows.reserve(result.outcomes.size());
    for (const std::size_t outcome : result.outcomes)
        rows.push_back(evaluation.outcomes[outcome].row);
    return rows;
}

}  // namespace

bool predictsPrograms(const Run& run) {
    return std::ranges::any_of(run.scores, [](const auto& split) {
        return !split.second.empty() && split.second.begin()->second.exactMatch.has_value();
    });
}

ProgramsReportPtr makeProgramsReport(const std::filesystem::path& workspace,
                                     const DatasetPtr& dataset, const std::optional<Run>& run,
                                     Split scored, const ProgramsReportPtr& earlier,
                                     const Task& task) {
    auto report = std::make_shared<ProgramsReport>(
        earlier && earlier->dataset == dataset
            ? ProgramsReport{dataset, earlier->functions, earlier->splits, earlier->segments}
            : survey(dataset));
    report->scored = scored;
    if (!run) return report;
    Workspace opened(workspace);
    report->evaluation = loadEvaluation(opened, *run, scored, dataset);
    report->results = resultsOf(*report->evaluation, task);
    return report;
}

QString titleOf(MistakeKind kind) {
    return capitalised(qt(nameOf(kind)));
}

Result rightTurns(const Evaluation& evaluation, const RowFilter& filter) {
    Result right{"Right"};
    for (std::size_t at = 0; at < evaluation.outcomes.size(); ++at) {
        const Outcome& outcome = evaluation.outcomes[at];
        if (outcome.right && filter(evaluation.gold(outcome))) right.outcomes.push_back(at);
    }
    return right;
}

Listing listTurns(const ProgramsReport& report, const TurnQuery& query, const Task& task) {
    Listing listing = listAll(report.dataset);
    listing.evaluation = report.evaluation;
    if (query.result) listing.rows = rowsOf(*report.evaluation, *query.result);
    const RowFilter inScope = inSegment(query.segment);
    std::erase_if(listing.rows, [&](std::size_t row) {
        task.throwIfStopped();
        const Example& turn = report.dataset->examples[row];
        return turn.program.empty() || !inScope(turn) ||
               turn.split != query.split.value_or(turn.split) ||
               (!query.function.empty() && !hasFunction(turn.program, query.function));
    });
    return listing;
}

}  // namespace tailscope::ui
