#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/gate/rules.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/runs/predictions.h"

namespace tailscope::cli {
namespace {

struct WriteArguments {
    std::string run;
    std::string format;
    std::optional<Split> split;
    std::filesystem::path output;
};

void writeOut(Console& console, const WriteArguments& arguments) {
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    const EvaluationPtr evaluation =
        loadEvaluation(workspace, run, arguments.split.value_or(run.mainSplit()));
    const std::string output = arguments.output.string();
    std::string format = foldCase(arguments.format);
    for (const std::string table : {"csv", "tsv", "parquet"}) {
        if (format.empty() && output.ends_with('.' + table)) format = table;
    }
    if (format.empty()) format = "jsonl";
    if (output.empty() || output == "-") {
        Console::write([&](std::ostream& stream) {
            writePredictions(*evaluation, format, stream, console.task());
        });
        return;
    }
    console.checkOutput(arguments.output);
    writePredictions(*evaluation, format, arguments.output, console.task());
    console.print({{"run", run.id}, {"output", output}}, [&] {
        return fmt::format("Wrote the predictions of {} to {}\n", run.id, output);
    });
}

struct ThresholdArguments {
    std::string run;
    std::vector<std::string> others;
    std::string dev;
    std::optional<double> at;
    std::optional<double> target;
    bool apply = false;
};

Section answersAt(const Run& run, const Evaluation& evaluation, double threshold) {
    const bool hasScope = !evaluation.dataset->traits.outOfScope.empty();
    std::vector<std::string> headings{fmt::format("{} at {}", nameOf(run.mainSplit()), threshold),
                                      "n>", "answered>", "right among those>"};
    if (hasScope) headings.insert(headings.end(), {"in scope>", "out-of-scope recall>"});
    Table table(headings);
    Json json;
    for (const auto& [segment, scores] : run.scores.at(run.mainSplit())) {
        const AtThreshold at = ThresholdSweep(evaluation, inSegment(segment)).at(threshold);
        Json& entry = json[scopeName(segment)] = {{"n", at.n}};
        addEstimate(entry, "answered", at.answered);
        addEstimate(entry, "accuracy", at.accuracy);
        addEstimate(entry, "in_scope_accuracy", at.inScopeAccuracy);
        addEstimate(entry, "out_of_scope_recall", at.outOfScopeRecall);
        addEstimate(entry, "out_of_scope_precision", at.outOfScopePrecision);
        Table::Row cells{std::string(scopeName(segment)), withCommas(at.n),
                         describe(at.answered),           describe(at.accuracy),
                         describe(at.inScopeAccuracy),    describe(at.outOfScopeRecall)};
        cells.resize(headings.size());
        table.add(cells);
    }
    return {{{"segments", json}}, table.render()};
}

/// In-scope accuracy against out-of-scope recall, for each run.
Section scopeCurves(Workspace& workspace, const Run& first, const ThresholdArguments& arguments) {
    constexpr std::array recallsInText{0U, 50U, 70U, 80U, 90U, 95U};
    Table table{{"in-scope accuracy, at an out-of-scope recall of"}};
    for (const unsigned recall : recallsInText)
        table.columns.push_back(fmt::format("{}%>", recall));
    table.columns.emplace_back("AUROC>");
    Json curves = Json::array();
    std::vector<Run> runs{first};
    for (const std::string& other : arguments.others) runs.push_back(workspace.run(other));
    for (const Run& run : runs) {
        if (run.dataset.name != first.dataset.name || run.mainSplit() != first.mainSplit())
            throw InputError(
                fmt::format("Runs {} and {} were not scored on the same rows.", first.id, run.id));
        const EvaluationPtr evaluation = loadEvaluation(workspace, run, run.mainSplit());
        const auto curve = ThresholdSweep(*evaluation, inSegment(Segment::None)).scopeCurve();
        if (curve.empty() || !hasConfidences(*evaluation)) {
            if (arguments.others.empty()) return {};
            throw InputError(
                fmt::format("Run {} has no curve: that takes confidences, and test rows both in "
                            "and out of scope.",
                            run.id));
        }
        const auto& auroc = run.scores.at(run.mainSplit()).at(Segment::None).outOfScopeAuroc;
        Json entry{{"run", run.id}, {"title", run.title}};
        addEstimate(entry, "out_of_scope_auroc", auroc);
        for (const AtThreshold& at : curve) {
            Json& point = entry["points"].emplace_back(Json{{"threshold", at.threshold}});
            addEstimate(point, "in_scope_accuracy", at.inScopeAccuracy);
            addEstimate(point, "out_of_scope_recall", at.outOfScopeRecall);
        }
        curves.push_back(std::move(entry));
        Table::Row cells{run.title};
        for (const unsigned recall : recallsInText)
            cells.emplace_back(
                recall < curve.size()
                    ? percent(curve[recall].inScopeAccuracy.value_or(Estimate()).value)
                    : "n/a");
        cells.emplace_back(describe(auroc));
        table.add(std::move(cells));
    }
    return {{{"curves", curves}}, '\n' + table.render()};
}

void showThreshold(Console& console, const ThresholdArguments& arguments) {
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, run.mainSplit());
    if (!hasConfidences(*evaluation)) {
        throw InputError(fmt::format(
            "Run {} has no confidences. Score predictions that have a confidence column.", run.id));
    }
    const std::optional<Run> dev =
        arguments.dev.empty() ? devRunOf(workspace, run) : workspace.run(arguments.dev);
    const SuggestedThreshold suggested =
        suggestThreshold(workspace, run, dev, *evaluation, arguments.target);
    std::optional<double> threshold = arguments.at ? arguments.at : suggested.threshold;
    if (arguments.apply) {
        if (!threshold) throw InputError(suggested.reason + " Or give one with --at.");
        printRun(console, storeWithThreshold(workspace, run, *threshold));
        return;
    }
    if (!threshold) threshold = run.threshold;
    const Reliability reliability = reliabilityOf(*evaluation, inSegment(Segment::None));
    const Section answers = answersAt(run, *evaluation, threshold.value_or(0));
    Json json{{"run", run.id},
              {"threshold", threshold.value_or(0)},
              {"suggested", orNull(suggested.threshold)},
              {"reason", suggested.reason},
              {"dev_run", dev ? Json(dev->id) : Json()},
              {"calibration_error", orNull(reliability.error)}};
    json.update(answers.json);
    const Section curves = scopeCurves(workspace, run, arguments);
    json.update(curves.json);
    for (const ReliabilityBin& bin : reliability.bins) {
        json["bins"].push_back({{"from", bin.from},
                                {"to", bin.to},
                                {"n", bin.n},
                                {"confidence", bin.confidence},
                                {"accuracy", bin.accuracy.value}});
    }
    console.print(json, [&] {
        const std::string advice = suggested.threshold
                                       ? fmt::format("Suggested threshold, from {}: {}. ",
                                                     dev.value_or(run).title, *suggested.threshold)
                                       : "";
        return fmt::format("{}{}\n\n{}\n{}\n{}", advice, suggested.reason, answers.text,
                           describe(reliability), curves.text);
    });
}

}  // namespace

void addPredictionCommands(CLI::App& program, Console& console) {
    auto [write, what] =
        addCommand(program, console, "predictions",
                   "Write a run's predictions out, as a baseline for the gate", writeOut);
    addRunArgument(write, what.run)->required();
    write.add_option("--format", what.format,
                     "Any format of `export`. Default: csv, tsv or parquet by the file's "
                     "extension, otherwise jsonl");
    addSplitOption(write, what.split,
                   "The split to write. Default: the one that the run is scored on");
    write.add_option("--output", what.output, "A file. Default: standard output");
    addForceFlag(write, console);

    auto [app, arguments] =
        addCommand(program, console, "threshold",
                   "Suggest a confidence threshold, and show what it costs", showThreshold);
    addRunArgument(app, arguments.run)->required();
    app.add_option("OTHERS", arguments.others, "More runs, to compare along the whole curve");
    addParsedOption(app, "--at", arguments.at, std::bind_front(parseFraction, "--at"),
                    "Show the scores at this threshold");
    addParsedOption(app, "--target", arguments.target, std::bind_front(parseFraction, "--target"),
                    "Target accuracy of the answers, if no dev row is out of scope. Default: 0.95");
    app.add_option(
        "--dev", arguments.dev,
        "The run with this model's dev predictions. Default: the run with the same title");
    app.add_flag("--apply", arguments.apply,
                 "Store the same model under this threshold, as a new run");
}

}  // namespace tailscope::cli
