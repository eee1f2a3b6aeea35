#include <fmt/format.h>

#include "app/cli/output/output.h"
#include "core/analysis/metrics/comparison.h"
#include "core/base/wording.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

using Column = std::pair<const char*, std::optional<Estimate> Scores::*>;

/// The score columns that apply. Accuracy alone would favour a model that declines everything.
std::vector<Column> columnsFor(const Scores& all) {
    if (all.exactMatch)
        return {{"exact match>", &Scores::exactMatch},
                {"leaderboard>", &Scores::leaderboard},
                {"malformed>", &Scores::malformed}};
    std::vector<Column> columns;
    if (all.outOfScopeRecall)
        columns = {{"in-scope accuracy>", &Scores::inScopeAccuracy},
                   {"out-of-scope recall>", &Scores::outOfScopeRecall}};
    columns.emplace_back("intent accuracy>", &Scores::intentAccuracy);
    if (all.slotF1Micro)
        columns.insert(columns.end(), {{"slot F1>", &Scores::slotF1},
                                       {"semantic accuracy>", &Scores::semanticAccuracy}});
    else
        columns.emplace_back("macro F1>", &Scores::macroF1);
    if (all.malformed && all.malformed->value > 0)
        columns.emplace_back("malformed>", &Scores::malformed);
    return columns;
}

std::string scoresText(const Run& run) {
    const SegmentScores& segments = run.scores.at(run.mainSplit());
    const Scores& all = segments.at(Segment::None);
    const std::vector<Column> columns = columnsFor(all);
    std::vector<std::string> titles{
        run.crossValidated ? "out of fold" : std::string(nameOf(run.mainSplit())), "n>",
        "distinct>"};
    for (const Column& column : columns) titles.emplace_back(column.first);
    Table table(titles);
    for (const auto& [segment, scores] : segments) {
        Table::Row cells{std::string(scopeName(segment)), withCommas(scores.n),
                         withCommas(scores.distinct)};
        for (const Column& column : columns) cells.emplace_back(describe(scores.*column.second));
        table.add(std::move(cells));
    }
    std::string text = table.render() + "\nBrackets hold 95% intervals.\n";
    if (segments.size() > 1) text += tailGap(segments).sentence + '\n';
    if (all.outOfScopeAuroc && all.inScopeTop1) {
        text += fmt::format(
            "Before any threshold, the best guess is right for {} of what is in scope. The "
            "confidence detects out-of-scope rows with an AUROC of {}.\n",
            describe(all.inScopeTop1), describe(all.outOfScopeAuroc));
    }
    return text;
}

}  // namespace

void addEstimate(Json& object, const std::string& key, const std::optional<Estimate>& estimate) {
    object[key] = estimate ? Json(estimate->value) : Json();
    object[key + "_interval"] = estimate ? Json{estimate->low, estimate->high} : Json();
}

Json toJson(const Run& run) {
    Json json{{"run", run.id},
              {"title", run.title},
              {"note", run.remark},
              {"dataset", run.dataset.toString()},
              {"method", run.method},
              {"created", run.created},
              {"settings", readJson(run.settings)},
              {"seconds", run.seconds},
              {"train_seconds", run.trainSeconds},
              {"cross_validated", run.crossValidated},
              {"not_tested", run.untestedLabels},
              {"threshold", orNull(run.threshold)},
              {"leakage", toJson(run.leakage)},
              {"notes", run.allNotes()}};
    if (const auto& cost = run.cost) {
        json["latency"] = {{"median_seconds", cost->medianSeconds},
                           {"p95_seconds", cost->slowSeconds}};
        json["tokens"] = {{"input", cost->inputTokens}, {"output", cost->outputTokens}};
    }
    for (const auto& [split, segments] : run.scores)
        json["metrics"][nameOf(split)] = toJson(segments);
    return json;
}

Json toJson(const Leakage& leakage) {
    Json json{{"rows", leakage.rows}};
    addEstimate(json, "score_without", leakage.without);
    return json;
}

Json toJson(const Scores& scores) {
    Json json{{"n", scores.n}, {"distinct", scores.distinct}};
    addEstimate(json, "intent_accuracy", scores.intentAccuracy);
    addEstimate(json, "macro_f1", scores.macroF1);
    addEstimate(json, "slot_f1", scores.slotF1);
    addEstimate(json, "slot_f1_micro", scores.slotF1Micro);
    addEstimate(json, "semantic_accuracy",
                scores.exactMatch || scores.ignoresSlots ? std::nullopt : scores.semanticAccuracy);
    addEstimate(json, "exact_match", scores.exactMatch);
    if (scores.exactMatch) addEstimate(json, "leaderboard", scores.leaderboard);
    addEstimate(json, "malformed", scores.malformed);
    if (scores.inScopeAccuracy || scores.outOfScopeRecall) {
        addEstimate(json, "in_scope_accuracy", scores.inScopeAccuracy);
        addEstimate(json, "out_of_scope_recall", scores.outOfScopeRecall);
        addEstimate(json, "out_of_scope_precision", scores.outOfScopePrecision);
        addEstimate(json, "in_scope_top1", scores.inScopeTop1);
        addEstimate(json, "out_of_scope_auroc", scores.outOfScopeAuroc);
    }
    return json;
}

Json toJson(const SegmentScores& segments) {
    Json json = Json::object();
    for (const auto& [segment, scores] : segments) json[scopeName(segment)] = toJson(scores);
    return json;
}

Section symbolSection(const std::optional<SymbolScores>& scores) {
    if (!scores) return {};
    const LabelScores& symbol = scores->symbol;
    Json json{{"name", symbol.label}, {"n", symbol.n}};
    addEstimate(json, "recall", symbol.recall);
    addEstimate(json, "precision", symbol.precision);
    addEstimate(json, "f1", symbol.f1);
    addEstimate(json, "competing_accuracy", scores->competing);
    json["competing_n"] = scores->competingN;
    Table table(
        {"symbol", "n>", "recall>", "precision>", "F1>", "competing n>", "competing accuracy>"});
    table.add({symbol.label, withCommas(symbol.n), describe(symbol.recall),
               describe(symbol.precision), describe(symbol.f1), withCommas(scores->competingN),
               describe(scores->competing)});
    return {{{"symbol", json}}, '\n' + table.render()};
}

void printRun(Console& console, const Run& run, const Section& more) {
    Json json = toJson(run);
    json.update(more.json);
    console.print(json, [&] {
        std::string text =
            fmt::format("Run {} on {}: {}", run.id, run.dataset.toString(), run.title);
        if (run.trainSeconds > 0) text += fmt::format(" ({})", duration(run.seconds));
        text += "\n\n" + scoresText(run);
        for (const std::string& note : run.allNotes()) text += note + '\n';
        return text + more.text;
    });
}

}  // namespace tailscope::cli
