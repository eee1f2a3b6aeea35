#include <format>

#include "app/cli/breakdown.h"
#include "app/cli/commands.h"
#include "app/cli/output.h"
#include "app/cli/text_table.h"
#include "core/base/wording.h"
#include "core/data/slice.h"
#include "core/gate/rules.h"
#include "core/workbench/probes.h"
#include "core/workbench/signals.h"

namespace tailscope::cli {
namespace {

void scoreFile(Console& console, const ScoreRequest& arguments) {
    Workspace workspace = console.workspace();
    ScoreRequest request = arguments;
    request.split = std::exchange(request.options.split, {}).value_or(Split::Test);
    request.loaded = workspace.dataset(request.dataset);
    const Run run = scorePredictions(workspace, request, console.task());
    const EvaluationPtr evaluation = loadEvaluation(workspace, run, request.split, request.loaded);
    Section more = sliceSection(evaluation, workspace.slices(run.dataset.name), Weighting::Traffic);
    if (evaluation->ofPrograms) more.add(breakdown(evaluation, Weighting::Traffic));
    printRun(console, run, more);
}

void addScore(CLI::App& program, Console& console) {
    auto [app, request] = addCommand(program, console, "score",
                                     "Store another model's predictions as a run", scoreFile);
    addDatasetArgument(app, request.dataset);
    app.add_option("--predictions", request.predictions, "A file or folder")->required();
    addSplitOption(app, request.options.split, "The split that was predicted; else test");
    addReadOptions(app, request.options);
    app.add_option("--title", request.title, "The run's; else the file's name");
    app.add_option_function<std::string>(
        "--threshold",
        [&request](const std::string& text) {
            request.threshold = parseFraction("--threshold", text);
        },
        "An answer with a lower confidence is out of scope");
}

void listRuns(Console& console) {
    const std::vector<Run> runs = console.workspace().runs();
    Json json = Json::array();
    TextTable table({"run", "data", "model", "n>", "accuracy>", "head>", "body>", "tail>"});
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
                   accuracy(Segment::Tail)});
    }
    console.print(json, [&] {
        return runs.empty() ? "No runs yet; `train` or `score` makes one.\n" : table.text();
    });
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
    }
    Section more = symbolSection(symbolScoresOf(workspace, run));
    more.add(sliceSection(evaluation, workspace.slices(run.dataset.name), weighting));
    more.add(breakdown(evaluation, weighting));
    printRun(console, run, more);
}

struct PredictArguments {
    std::string run;
    std::optional<std::string> text;
    std::filesystem::path file;
};

/// A row of the native format, so that `score` and `import` can read it.
Json readingJson(const std::string& text, const Reading& reading) {
    Json json{{"text", text},
              {"intent", reading.intents[0].intent},
              {"confidence", reading.intents[0].confidence},
              {"sure", reading.isSure()},
              {"slots", Json::array()}};
    for (const Slot& slot : reading.slots) {
        json["slots"].push_back({{"label", slot.label},
                                 {"start", codePointCount(Span{0, slot.span.begin}.of(text))},
                                 {"end", codePointCount(Span{0, slot.span.end}.of(text))},
                                 {"value", slot.span.of(text)}});
    }
    for (const IntentGuess& guess : reading.intents) {
        json["intents"].push_back({{"intent", guess.intent}, {"confidence", guess.confidence}});
    }
    return json;
}

std::string readingsText(const std::vector<std::string>& texts,
                         const std::vector<Reading>& readings) {
    TextTable table({"text", "intent", "confidence>", "slots", "runners-up"});
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const Reading& reading = readings[at];
        std::vector<std::string> slots;
        slots.reserve(reading.slots.size());
        for (const Slot& slot : reading.slots)
            slots.push_back(std::format("{}: {}", slot.label, slot.span.of(texts[at])));
        std::vector<std::string> others;
        for (const IntentGuess& guess : std::span(reading.intents).subspan(1)) {
            others.push_back(std::format("{} {}", guess.intent, percent(guess.confidence)));
        }
        const IntentGuess& best = reading.intents[0];
        table.add({texts[at],
                   reading.isSure() ? best.intent : std::format("not sure ({})", best.intent),
                   percent(best.confidence), joined(slots, "; "), joined(others, ", ")});
    }
    return table.text();
}

Predictor predictorOf(const Console& console, const std::string& runOrFolder) {
    if (namesModelFolder(runOrFolder)) return Predictor(runOrFolder);
    Workspace workspace = console.workspace();
    return loadPredictor(workspace, workspace.run(runOrFolder));
}

void predict(Console& console, const PredictArguments& arguments) {
    if (arguments.text && (trimmed(*arguments.text).empty() || firstInvalidUtf8(*arguments.text))) {
        throw InputError("The text is empty, or is not UTF-8. Give a sentence to try.");
    }
    if (!arguments.text && arguments.file.empty())
        throw InputError("Give a sentence to try, or --file.");
    std::vector<std::string> texts =
        arguments.text ? std::vector{*arguments.text} : readLines(arguments.file);
    std::erase_if(texts, [](const std::string& line) { return trimmed(line).empty(); });

    const std::vector<Reading> readings =
        predictorOf(console, arguments.run).read(texts, console.task());
    Json json = Json::array();
    for (std::size_t at = 0; console.json && at < texts.size(); ++at)
        json.push_back(readingJson(texts[at], readings[at]));
    console.print(arguments.text && console.json ? json[0] : json,
                  [&] { return readingsText(texts, readings); });
}

void addPredict(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "predict", "Try a run's model, or a saved one", predict);
    app.add_option("RUN", arguments.run, "A run, or a folder that `model save` wrote")->required();
    CLI::Option* text = app.add_option("TEXT", arguments.text, "One utterance");
    app.add_option("--file", arguments.file, "One utterance a line")->excludes(text);
}

}  // namespace

void addRunCommands(CLI::App& program, Console& console) {
    addScore(program, console);
    program.add_subcommand("runs", "List the runs")->callback([&console] { listRuns(console); });
    auto [app, arguments] =
        addCommand(program, console, "show", "Print a run's scores and its weakest labels", show);
    addRunArgument(app, arguments.run)->required();
    app.add_flag("--distinct", arguments.distinct, "Weigh distinct utterances equally");
    addPredict(program, console);
}

}  // namespace tailscope::cli
