#include <algorithm>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/gate/rules.h"
#include "core/base/wording.h"
#include "core/data/slice.h"
#include "core/present/table.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/evaluation/run_findings.h"
#include "core/workbench/models/own_model.h"
#include "core/workbench/runs/titles.h"

namespace tailscope::cli {
namespace {

void scoreFile(Console& console, const ScoreRequest& arguments) {
    Workspace workspace = console.workspace();
    ScoreRequest request = arguments;
    request.split = std::exchange(request.options.split, {}).value_or(Split::Test);
    if (request.model.empty() && request.predictions.empty())
        throw InputError("Give a file of answers with --predictions, or a model with --model.");
    request.loaded = workspace.dataset(request.dataset);
    allowModel(workspace.modelsFolder(), request.model);
    const Run run = scorePredictions(workspace, request, console.task());
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, request.split, request.loaded);
    Section more = sliceSection(evaluation, workspace.slices(run.dataset.name), Weighting::Traffic);
    if (evaluation->ofPrograms) more.add(breakdown(evaluation, Weighting::Traffic));
    printRun(console, run, more);
}

void addScore(CLI::App& program, Console& console) {
    auto [app, request] = addCommand(
        program, console, "score", "Score your own model, or its predictions, as a run", scoreFile);
    addDatasetArgument(app, request.dataset);
    CLI::Option* file = app.add_option("--predictions", request.predictions, "A file or folder");
    CLI::Option* model =
        app.add_option("--model", request.model,
                       "A Transformers classifier's folder or name, or a model file")
            ->excludes(file);
    app.add_flag("--fresh", request.fresh, "Ask a server again, whatever is cached")->needs(model);
    addSplitOption(app, request.options.split, "The split that was predicted. Default: test");
    addReadOptions(app, request.options);
    app.add_option("--title", request.title, "The run's title. Default: the file's name");
    addParsedOption(app, "--threshold", request.threshold,
                    std::bind_front(parseFraction, "--threshold"),
                    "An answer with a lower confidence is out of scope");
}

void listRuns(Console& console) {
    const std::vector<Run> runs = console.workspace().runs();
    Json json = Json::array();
    const bool hasScope = std::ranges::any_of(runs, [](const Run& run) {
        return run.scores.at(run.mainSplit()).at(Segment::None).outOfScopeRecall.has_value();
    });
    std::vector<std::string> titles{"run",       "data",  "model", "n>",
                                    "accuracy>", "head>", "body>", "tail>"};
    if (hasScope) titles.insert(titles.end(), {"in scope>", "out-of-scope recall>"});
    Table table(titles);
    for (const Run& run : runs) {
        json.push_back(toJson(run));
        const SegmentScores& scores = run.scores.at(run.mainSplit());
        const auto accuracy = [&scores](Segment segment) {
            return scores.contains(segment) ? percent(scores.at(segment).semanticAccuracy->value)
                                            : "n/a";
        };
        const Scores& all = scores.at(Segment::None);
        table.add({run.id, run.dataset.toString(), run.title, withCommas(all.n),
                   describe(all.semanticAccuracy), accuracy(Segment::Head), accuracy(Segment::Body),
                   accuracy(Segment::Tail), describe(all.inScopeAccuracy),
                   describe(all.outOfScopeRecall)});
    }
    console.print(json, [&] {
        return runs.empty() ? "No runs yet; `train` or `score` makes one.\n" : table.render();
    });
}

struct RenameArguments {
    std::string run;
    std::optional<std::string> title;
    std::optional<std::string> note;
};

void giveName(Console& console, const RenameArguments& arguments) {
    if (!arguments.title && !arguments.note) throw InputError("Give a title, or a --note.");
    Workspace workspace = console.workspace();
    const Run run = renameRun(workspace, arguments.run, arguments.title, arguments.note);
    console.print(toJson(run),
                  [&run] { return fmt::format("Run {} is '{}'.\n", run.id, run.title); });
}

void addRename(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "rename", "Name a run, or add a note to it", giveName);
    addRunArgument(app, arguments.run)->required();
    app.add_option("TITLE", arguments.title, "The new title");
    app.add_option_function<std::string>(
        "--note", [&note = arguments.note](const std::string& text) { note = text; },
        "A note of your own. An empty one removes it");
}

struct ShowArguments {
    std::string run;
    bool distinct = false;
};

void show(Console& console, const ShowArguments& arguments) {
    Workspace workspace = console.workspace();
    Run run = workspace.run(arguments.run);
    const Weighting weighting = arguments.distinct ? Weighting::Distinct : Weighting::Traffic;
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, run.mainSplit());
    if (arguments.distinct) {
        for (auto& [split, scores] : run.scores) {
            scores = scoreSegments({loadEvaluation(workspace, run, split, evaluation->dataset)},
                                   weighting);
        }
        run.notes.emplace_back("Each distinct utterance weighs the same here, whatever its count.");
        if (!run.symbol.empty()) run.notes.emplace_back("The symbol's own table is by traffic.");
    }
    Section more = symbolSection(symbolScoresOf(workspace, run));
    more.add(sliceSection(evaluation, tailsAndSlicesOf(workspace, run, *evaluation, console.task()),
                          weighting));
    more.add(breakdown(evaluation, weighting));
    printRun(console, run, more);
}

}  // namespace

void addRunCommands(CLI::App& program, Console& console) {
    addScore(program, console);
    program.add_subcommand("runs", "List the runs")->callback([&console] { listRuns(console); });
    auto [app, arguments] =
        addCommand(program, console, "show", "Print a run's scores and its weakest labels", show);
    addRunArgument(app, arguments.run)->required();
    app.add_flag("--distinct", arguments.distinct, "Weigh distinct utterances equally");
    addRename(program, console);
    addPredictCommand(program, console);
}

}  // namespace tailscope::cli
