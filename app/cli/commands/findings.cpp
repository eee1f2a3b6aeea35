#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/metrics/answers.h"
#include "core/base/json_values.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/workbench/evaluation/comparisons.h"
#include "core/workbench/evaluation/run_findings.h"

namespace tailscope::cli {
namespace {

Json findingJson(const RunFindings& result, const Finding& finding) {
    const Evaluation& run = *result.findings.run;
    Json examples = Json::array();
    for (const std::size_t at : finding.examples(run)) {
        const WrongAnswer wrong = describeWrong(run, run.outcomes[at], false);
        examples.push_back({{"id", run.outcomes[at].prediction.id},
                            {"text", wrong.text},
                            {"expected", wrong.expected},
                            {"predicted", wrong.predicted}});
    }
    return {{"kind", finding.kind},
            {"title", finding.title},
            {"errors", finding.errors},
            {"share_of_errors", finding.share},
            {"ids", transformed(finding.outcomes,
                                [&run](std::size_t at) { return run.outcomes[at].prediction.id; })},
            {"action", result.commandFor(finding)},
            {"action_title", finding.next.title()},
            {"detail", finding.detail},
            {"examples", examples},
            {"training_ids",
             transformed(finding.trainingRows,
                         [&run](std::size_t row) { return run.dataset->examples[row].id; })},
            {"status", nullIfEmpty(result.statusOf(finding))}};
}

std::string findingsText(const RunFindings& result) {
    const Evaluation& run = *result.findings.run;
    std::string text = result.summary + '\n';
    if (result.findings.errors > 0)
        text += fmt::format("Its {}: {}.\n", counted(result.findings.errors, "error"),
                            describe(result.findings.causes));
    for (int number = 0; const Finding& finding : result.findings.all) {
        text += fmt::format("\n{}. {}{}\n   ", ++number, finding.title,
                            result.statusOf(finding) == "new" ? " (new)" : "");
        if (finding.errors > 0)
            text += fmt::format("It explains {} ({:.0f}%). ", counted(finding.errors, "error"),
                                100 * finding.share);
        text += finding.detail + '\n';
        for (const std::size_t at : finding.examples(run)) {
            const WrongAnswer wrong = describeWrong(run, run.outcomes[at], false);
            text += fmt::format("     “{}”: expected {}, got {}\n", wrong.text, wrong.expected,
                                wrong.predicted);
        }
        text += fmt::format("   {}: {}\n", finding.next.title(), result.commandFor(finding));
    }
    for (const std::string& note : result.findings.notes) text += '\n' + note + '\n';
    if (result.earlier.empty()) return text;
    Table table{{"now", "change on its rows, points>",
                 "finding of run " + result.baseline.value_or(Run()).id}};
    for (const FollowUp& each : result.earlier)
        table.add({each.status, describeChange(each.change.delta), each.finding.title});
    return text + '\n' + table.render();
}

struct FindingsArguments {
    FindingsRequest request;
    std::optional<std::size_t> saved;
};

void saveFinding(Console& console, Workspace& workspace, const RunFindings& result,
                 std::size_t number) {
    const std::vector<Finding>& all = result.findings.all;
    if (number < 1 || number > all.size())
        throw InputError(
            fmt::format("There is no finding {}; this run has {}.", number, all.size()));
    const std::optional<Slice>& slice = all[number - 1].slice;
    if (!slice) throw InputError(fmt::format("Finding {} is not a slice.", number));
    workspace.saveSlice(result.run.dataset.name, *slice);
    console.note(fmt::format("Saved the slice '{}'.", slice->name));
}

void showFindings(Console& console, const FindingsArguments& arguments) {
    Workspace workspace = console.workspace();
    const RunFindings result = findingsOf(workspace, arguments.request, console.task());
    if (arguments.saved) saveFinding(console, workspace, result, *arguments.saved);
    Json json{{"run", result.run.id},
              {"summary", result.summary},
              {"errors", result.findings.errors},
              {"causes", toJson(result.findings.causes)},
              {"encoder", result.encoder},
              {"findings",
               transformed(result.findings.all, std::bind_front(findingJson, std::cref(result)))},
              {"notes", result.findings.notes},
              {"baseline", result.baseline ? Json(result.baseline->id) : Json()},
              {"baseline_findings", Json::array()}};
    for (const auto& [finding, change, status] : result.earlier) {
        json["baseline_findings"].push_back({{"kind", finding.kind},
                                             {"title", finding.title},
                                             {"errors", finding.errors},
                                             {"status", status},
                                             {"change", toJson(change)}});
    }
    console.print(json, [&result] { return findingsText(result); });
}

void showTrend(Console& console, const DatasetRef& dataset) {
    Workspace workspace = console.workspace();
    Json runs = Json::array();
    Table table{{"run", "date", "data", "model", "n>", "accuracy>", "change, points>", "verdict"}};
    for (const auto& [run, title, created, data, scores, change] :
         trendOf(workspace, dataset.name, std::numeric_limits<std::size_t>::max(), {},
                 console.task())) {
        Json entry{{"run", run},
                   {"title", title},
                   {"created", created},
                   {"dataset", data.toString()},
                   {"n", scores.n}};
        addEstimate(entry, "accuracy", scores.semanticAccuracy);
        entry["change"] = change ? toJson(*change) : Json();
        runs.push_back(std::move(entry));
        table.add({run, created.substr(0, 10), data.toString(), title, withCommas(scores.n),
                   describe(scores.semanticAccuracy), change ? describeChange(change->delta) : "",
                   change ? std::string(describe(change->verdict)) : ""});
    }
    console.print({{"dataset", dataset.name}, {"runs", runs}}, [&table] {
        return table.empty() ? "No runs yet; `train` or `score` makes one.\n" : table.render();
    });
}

}  // namespace

void addFindingsCommands(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "findings",
                   "Rank where a run fails, why, and what to do first", showFindings);
    FindingsRequest& request = arguments.request;
    addRunArgument(app, request.run)->required();
    app.add_option(
        "--baseline", request.baseline,
        "A run whose findings to follow up. Default: the same model on the version before");
    app.add_option("--encoder", request.encoder,
                   "A pretrained encoder to compare texts with, or tiny for n-grams. Default: one "
                   "that needs no download");
    app.add_option("--save", arguments.saved,
                   "Save the rows of this finding, counted from 1, as a slice");

    auto [trend, dataset] =
        addCommand(program, console, "trend",
                   "List a data set's runs over time, each against the one before", showTrend);
    addDatasetArgument(trend, dataset);
}

}  // namespace tailscope::cli
