#include <fmt/format.h>
#include <numeric>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/review/programs.h"
#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/present/table.h"
#include "core/workbench/evaluation/mask_report.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/encoders.h"
#include "core/workbench/studies/held_out.h"
#include "core/workbench/studies/paper_tables.h"
#include "core/workbench/traffic/utterance_map.h"

namespace tailscope::cli {
namespace {

Json spreadJson(const Spread& spread) {
    return {{"mean", spread.mean}, {"deviation", spread.deviation}};
}

Json masksJson(const MaskAnalysis& masks, bool withGrids) {
    Json json{{"m1", masks.m1},
              {"m2", spreadJson(masks.m2)},
              {"m3", spreadJson(masks.m3)},
              {"drift", masks.meanDrift},
              {"random", Json::object()}};
    for (const auto& [segment, spread] : masks.randomSemanticAccuracy)
        json["random"][scopeName(segment)]["semantic_accuracy"] = spreadJson(spread);
    for (const auto& [segment, spread] : masks.randomSlotF1)
        json["random"][scopeName(segment)]["slot_f1"] = spreadJson(spread);
    for (std::size_t at = 0; withGrids && at < masks.segments.size(); ++at) {
        json["units"][masks.segments[at].name] = {
            {"intents", masks.intents[at]},
            {"drift", masks.drift[at]},
            {"slots", masks.slots.empty() ? Json() : Json(masks.slots[at])}};
    }
    return json;
}

/// With `detail`, includes every mask unit.
Json analysisJson(const Run& run, const ModelInspection& analysis, bool detail) {
    Json json{{"run", run.id},
              {"masks", analysis.masks ? masksJson(*analysis.masks, detail) : Json()},
              {"probe", nullptr}};
    if (const auto& probe = analysis.probe) {
        json["probe"] = {{"n", probe->n},
                         {"chance", probe->chance},
                         {"by_row", probe->byRow},
                         {"by_utterance", probe->byUtterance}};
    }
    return json;
}

/// The places on the data's map of the rows that the run was scored on.
Json mapJson(Workspace& workspace, const Run& run, const std::string& encoder, const Task& task) {
    const MapPtr map =
        drawMap(workspace, readTraffic(workspace, {.run = run.id, .encoder = encoder}, task), task);
    const UtteranceIndex& index = *map->traffic->index;
    Json points = Json::array();
    for (std::size_t at = 0; at < map->positions.size(); ++at) {
        const Example& row = index.example(at);
        if (row.split == run.mainSplit() && row.segment != Segment::Original)
            points.push_back(
                {{"id", row.id}, {"x", map->positions[at].x}, {"y", map->positions[at].y}});
    }
    return {{"map", std::move(points)},
            {"map_encoder", isPretrained(index.encoder()) ? Json(index.encoder()) : Json()}};
}

struct SegmentsArguments {
    DatasetRef dataset;
    std::string format;
};

void showSegments(Console& console, const SegmentsArguments& arguments) {
    const std::map<std::string, TableFormat> formats{{"", TableFormat::Text},
                                                     {"markdown", TableFormat::Markdown},
                                                     {"csv", TableFormat::Csv},
                                                     {"latex", TableFormat::Latex}};
    if (!formats.contains(arguments.format))
        throw InputError(unknownChoice("format", arguments.format, {"markdown", "csv", "latex"}));
    Workspace workspace = console.workspace();
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    const Section section = methodsSection(workspace, dataset, plainRunsOn(workspace, dataset->ref),
                                           formats.at(arguments.format), console.task());
    if (section.json["methods"].empty() && !section.json.contains("held_out")) {
        throw InputError(
            fmt::format("{} has no run with test scores yet; `train` or `study` makes them.",
                        dataset->ref.toString()));
    }
    console.print(section.json, [&section] { return section.text; });
}

/// One character for each unit, from off to on.
std::string shaded(const std::vector<float>& units) {
    constexpr std::array shades{" ", "░", "▒", "▓", "█"};
    std::string line;
    for (const float on : units)
        line += shades.at(
            std::min<std::size_t>(static_cast<std::size_t>(on * shades.size()), shades.size() - 1));
    return line;
}

void addTokenMasks(const TokenMasks& masks, const std::string& text, Section& section) {
    std::vector<std::string> titles{"share of units on"};
    for (const Domain& domain : masks.segments) titles.push_back(domain.name + '>');
    Table table(titles);
    for (std::size_t token = 0; token < masks.tokens.size(); ++token) {
        Table::Row cells{std::string(masks.tokens[token].of(text))};
        Json json{{"token", cells.front().text}};
        for (std::size_t segment = 0; segment < masks.segments.size(); ++segment) {
            const std::vector<float>& units = masks.on[segment][token];
            json[masks.segments[segment].name] = units;
            cells.emplace_back(percent(std::accumulate(units.begin(), units.end(), 0.0) /
                                       static_cast<double>(units.size())));
        }
        section.json["tokens"].push_back(std::move(json));
        table.add(std::move(cells));
    }
    section.text += '\n' + table.render();
}

struct MasksArguments {
    std::string run;
    std::string text;
    std::string encoder;
};

void showMasks(Console& console, const MasksArguments& arguments) {
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    const DatasetPtr dataset = workspace.dataset(run.dataset);
    const ModelInspection analysis = workspace.analysis(run.id);
    if (run.isImported() || !run.symbol.empty() ||
        (!dataset->hasSegments() && run.domains.empty()) || hasOnlyPrograms(*dataset)) {
        throw InputError(
            fmt::format("Run {} has no masks or probe. Those need a run trained here, on data with "
                        "head, body and tail or with --domains.",
                        run.id));
    }
    Section section{analysisJson(run, analysis, true),
                    fmt::format("Run {} on {}: {}\n", run.id, run.dataset.toString(), run.title)};
    if (console.json)
        section.json.update(mapJson(workspace, run, arguments.encoder, console.task()));
    for (const Table& table :
         inspectionTables(workspace, compareMethods(workspace, dataset, {run})).withRows()) {
        section.text += '\n' + table.render();
    }
    for (std::size_t at = 0; analysis.masks && at < analysis.masks->segments.size(); ++at) {
        section.text += fmt::format("\n{} {}", analysis.masks->segments[at].name,
                                    shaded(analysis.masks->intents[at]));
    }
    if (analysis.masks)
        section.text += "\nThe intent masks, unit by unit: blank is off and solid is on.\n";
    const MaskReport report = readMaskReport(workspace, dataset, run);
    std::vector<std::string> findings{report.findingOnProbe()};
    if (analysis.masks)
        findings.insert(findings.end(), {report.findingOnMasks(), report.findingOnRandom()});
    section.json["findings"] = findings;
    section.text += '\n' + joined(findings, "\n") + '\n';
    if (firstInvalidUtf8(arguments.text)) throw InputError("The text is not UTF-8.");
    if (!arguments.text.empty())
        addTokenMasks(loadPredictor(workspace, run).masksOf(arguments.text), arguments.text,
                      section);
    console.print(section.json, [&section] { return section.text; });
}

}  // namespace

Section methodsSection(Workspace& workspace, const DatasetPtr& dataset,
                       const std::vector<Run>& runs, TableFormat format, const Task& task,
                       const std::vector<std::string>& chosenByDev) {
    std::vector<Run> onTestSet = runs;
    std::erase_if(onTestSet, [](const Run& run) { return !run.holdOut.empty(); });
    const MethodTable methods =
        compareMethods(workspace, dataset, onTestSet, Split::Test, Weighting::Traffic, task);
    Section section{{{"methods", Json::array()}}};
    for (const MethodRow& row : methods.rows) {
        Json json{{"name", row.name},
                  {"baseline", &row == &methods.rows[methods.baseline]},
                  {"metrics", {{"test", toJson(row.scores)}}},
                  {"against_baseline", Json::object()}};
        for (const auto& [segment, difference] : row.differences)
            json["against_baseline"][scopeName(segment)] = toJson(difference);
        for (const Run& run : row.runs)
            json["runs"].push_back(analysisJson(run, workspace.analysis(run.id), false));
        section.json["methods"].push_back(std::move(json));
    }
    std::vector<Table> tables = inspectionTables(workspace, methods).withRows();
    const HeldOutScores heldOut = scoreHeldOut(workspace, runs, chosenByDev);
    if (!methods.rows.empty() || heldOut.rows.empty())
        tables.insert(tables.begin(), scoresTable(methods));
    if (!heldOut.rows.empty()) tables.push_back(heldOut.table());
    for (const HeldOutScores::Row& row : heldOut.rows) {
        section.json["held_out"].push_back(
            {{"name", row.name}, {"domains", row.scores}, {"mean", orNull(heldOut.meanOf(row))}});
    }
    for (const Table& table : tables) section.text += table.render(format) + '\n';
    return section;
}

void addMethodCommands(CLI::App& program, Console& console) {
    auto [segments, ofSegments] =
        addCommand(program, console, "segments",
                   "Compare the methods trained on a data set, averaged over seeds", showSegments);
    addDatasetArgument(segments, ofSegments.dataset);
    segments.add_option("--format", ofSegments.format, "markdown, csv or latex");

    auto [masks, ofMasks] =
        addCommand(program, console, "masks", "Print a run's masks and segment probe", showMasks);
    masks.add_option("RUN", ofMasks.run, "A run's id, or a prefix of it")->required();
    masks.add_option("TEXT", ofMasks.text, "Also print the masks of this sentence's tokens");
    masks.add_option("--encoder", ofMasks.encoder,
                     "A pretrained encoder for the map in --json, or tiny for n-grams alone");
}

}  // namespace tailscope::cli
