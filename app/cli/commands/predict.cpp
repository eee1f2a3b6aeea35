#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/evaluation/probes.h"
#include "core/workbench/models/serving.h"
#include "core/workbench/runs/run_records.h"

namespace tailscope::cli {
namespace {

struct PredictArguments {
    std::string run;
    std::optional<std::string> text;
    std::filesystem::path file;
    std::string encoding;
    Precision precision = Precision::Fp32;

    /// The remaining options apply only to a parser.
    std::string previous;
    std::string reply;
    std::optional<int> beam;
    std::string constraints;
};

/// A row of the native format, so that `score` and `import` can read it.
Json readingJson(const std::string& text, const Reading& reading) {
    Json json{{"text", text},
              {"intent", reading.intent},
              {"confidence", reading.hasConfidence ? Json(reading.intents[0].confidence) : Json()},
              {"sure", reading.isSure},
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
    Table table{{"text", "intent", "confidence>", "slots", "runners-up"}};
    for (std::size_t at = 0; at < texts.size(); ++at) {
        const Reading& reading = readings[at];
        const auto slots = transformed(reading.slots, [&](const Slot& slot) {
            return fmt::format("{}: {}", slot.label, slot.span.of(texts[at]));
        });
        std::vector<std::string> others;
        for (const IntentGuess& guess : std::span(reading.intents).subspan(1)) {
            others.push_back(fmt::format("{} {}", guess.intent, percent(guess.confidence)));
        }
        const IntentGuess& best = reading.intents[0];
        table.add({texts[at],
                   reading.isSure
                       ? best.intent
                       : fmt::format("{} ({})",
                                     reading.intent == best.intent ? "not sure" : reading.intent,
                                     best.intent),
                   reading.hasConfidence ? percent(best.confidence) : "n/a", joined(slots, "; "),
                   joined(others, ", ")});
    }
    return table.render();
}

void printReadings(Console& console, const Predictor& predictor, const PredictArguments& arguments,
                   const std::vector<Example>& rows) {
    if (!rows.empty() && arguments.text && !rows[0].context.empty())
        throw InputError("--previous and --reply are for a parser, and this model gives intents.");
    if (arguments.beam || !arguments.constraints.empty())
        throw InputError(
            "--beam and --constraints are for a parser, and this model gives intents.");
    const std::vector<std::string> texts = transformed(rows, &Example::text);
    const std::vector<Reading> readings = predictor.read(texts, console.task());
    Json json = Json::array();
    for (std::size_t at = 0; console.json && at < texts.size(); ++at) {
        json.push_back(readingJson(texts[at], readings[at]));
        if (!rows[at].id.empty()) json.back()["id"] = rows[at].id;
    }
    console.print(arguments.text && console.json ? json[0] : json,
                  [&] { return readingsText(texts, readings); });
}

/// A row of the native format, like that of `readingJson`.
Json parsesJson(const Example& turn, const std::vector<Parse>& parses) {
    Json json{{"text", turn.text},
              {"context", toJson(turn.context)},
              {"program", parses[0].program},
              {"confidence", parses[0].confidence}};
    if (!turn.id.empty()) json["id"] = turn.id;
    for (const Parse& parse : parses)
        json["programs"].push_back({{"program", parse.program}, {"confidence", parse.confidence}});
    return json;
}

void printParses(Console& console, const Parser& parser, const PredictArguments& arguments,
                 const std::vector<Example>& turns) {
    SearchSettings settings = parser.settings();
    settings.beam = arguments.beam.value_or(settings.beam);
    settings.wanted = arguments.text ? 3 : 1;
    if (!arguments.constraints.empty()) settings.isConstrained = arguments.constraints == "on";
    const auto parses = parser.parse(turns, settings, console.task());
    Json json = Json::array();
    for (std::size_t at = 0; console.json && at < turns.size(); ++at)
        json.push_back(parsesJson(turns[at], parses[at]));
    console.print(arguments.text && console.json ? json[0] : json, [&] {
        std::string text;
        for (std::size_t at = 0; at < turns.size(); ++at) {
            if (!arguments.text) text += turns[at].text + '\n';
            for (const Parse& parse : parses[at])
                text += fmt::format("{:>7}  {}\n", percent(parse.confidence), parse.program);
        }
        return text;
    });
}

std::vector<Example> rowsOf(const PredictArguments& arguments, const Task& task) {
    if (arguments.text) {
        if (trimmed(*arguments.text).empty() ||
            firstInvalidUtf8(*arguments.text + ' ' + arguments.previous + ' ' + arguments.reply))
            throw InputError("The text is empty, or is not UTF-8. Give a sentence to try.");
        return {typedTurn(arguments.previous, arguments.reply, *arguments.text)};
    }
    if (arguments.file.empty()) throw InputError("Give a sentence to try, or --file.");
    if (arguments.file.extension() == ".jsonl")
        return readExamples({arguments.file}, {.encoding = arguments.encoding}, task).examples;
    std::vector<Example> rows;
    for (std::string& line : readLines(arguments.file, arguments.encoding)) {
        if (!trimmed(line).empty()) rows.push_back({.text = std::move(line)});
    }
    return rows;
}

void predict(Console& console, const PredictArguments& arguments) {
    const std::vector<Example> rows = rowsOf(arguments, console.task());
    if (namesModelFolder(arguments.run)) {
        return isSavedParser(arguments.run)
                   ? printParses(console, Parser(arguments.run), arguments, rows)
                   : printReadings(console, loadSavedModel(arguments.run, 0, arguments.precision),
                                   arguments, rows);
    }
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    if (ownModelOf(run).empty() && holdsParser(weightsOf(workspace, run))) {
        printParses(console, loadParser(workspace, run), arguments, rows);
    } else {
        printReadings(console, loadPredictor(workspace, run, arguments.precision), arguments, rows);
    }
}

}  // namespace

void addPredictCommand(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "predict", "Try a run's model, or a saved one", predict);
    app.add_option("RUN", arguments.run, "A run, or a folder that `model save` wrote")->required();
    CLI::Option* text = app.add_option("TEXT", arguments.text, "One utterance");
    app.add_option("--file", arguments.file,
                   "One utterance a line; or rows or dialogues, if it ends in .jsonl")
        ->excludes(text);
    addEncodingOption(app, arguments.encoding);
    addPrecisionOption(app, arguments.precision);
    app.add_option("--previous", arguments.previous, "For a parser, the user's turn before TEXT")
        ->needs(text);
    app.add_option("--reply", arguments.reply, "For a parser, the agent's turn before TEXT")
        ->needs(text);
    app.add_option("--beam", arguments.beam, "A parser's beam width. Default: as trained")
        ->check(CLI::Range(1, 100));
    app.add_option("--constraints", arguments.constraints,
                   "A parser's constrained decoding. Default: as trained")
        ->check(CLI::IsMember({"on", "off"}));
}

}  // namespace tailscope::cli
