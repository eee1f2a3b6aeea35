#include <format>

#include "app/cli/output.h"
#include "app/cli/text_table.h"
#include "core/base/wording.h"
#include "core/metrics/comparison.h"

namespace tailscope::cli {
namespace {

std::string scoresText(const Run& run) {
    const SegmentScores& segments = run.scores.at(run.mainSplit());
    const bool programs = segments.at(Segment::None).exactMatch.has_value();
    using Column = std::pair<const char*, std::optional<Estimate> Scores::*>;
    const std::array<Column, 3> columns =
        programs ? std::array<Column, 3>{{{"exact match>", &Scores::exactMatch},
                                          {"leaderboard>", &Scores::leaderboard},
                                          {"malformed>", &Scores::malformed}}}
                 : std::array<Column, 3>{{{"intent accuracy>", &Scores::intentAccuracy},
                                          {"slot F1>", &Scores::slotF1},
                                          {"semantic accuracy>", &Scores::semanticAccuracy}}};
    TextTable table({run.crossValidated ? "out of fold" : std::string(nameOf(run.mainSplit())),
                     "n>", "distinct>", columns[0].first, columns[1].first, columns[2].first, ""});
    for (const auto& [segment, scores] : segments) {
        table.add({std::string(scopeName(segment)), withCommas(scores.n),
                   withCommas(scores.distinct), describe(scores.*columns[0].second),
                   describe(scores.*columns[1].second), describe(scores.*columns[2].second),
                   std::string(scores.distinct < fewestToJudge ? describe(Verdict::TooFew) : "")});
    }
    std::string text = table.text() + "\nBrackets hold 95% intervals.\n";
    if (segments.size() > 1) text += tailGap(segments).sentence + '\n';
    if (const Scores& all = segments.at(Segment::None);
        all.inScopeAccuracy || all.outOfScopeRecall) {
        text += std::format("In scope: accuracy {}. Out of scope: recall {}, precision {}.\n",
                            describe(all.inScopeAccuracy), describe(all.outOfScopeRecall),
                            describe(all.outOfScopePrecision));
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
              {"dataset", run.dataset.toString()},
              {"method", run.method},
              {"created", run.created},
              {"settings", Json::parse(run.settings)},
              {"seconds", run.seconds},
              {"train_seconds", run.trainSeconds},
              {"cross_validated", run.crossValidated},
              {"not_tested", run.untestedLabels},
              {"notes", run.notes}};
    for (const auto& [split, segments] : run.scores)
        json["metrics"][nameOf(split)] = toJson(segments);
    return json;
}

Json toJson(const Scores& scores) {
    Json json{{"n", scores.n}, {"distinct", scores.distinct}};
    addEstimate(json, "intent_accuracy", scores.intentAccuracy);
    addEstimate(json, "slot_f1", scores.slotF1);
    addEstimate(json, "slot_f1_micro", scores.slotF1Micro);
    addEstimate(json, "semantic_accuracy",
                scores.exactMatch ? std::nullopt : scores.semanticAccuracy);
    addEstimate(json, "exact_match", scores.exactMatch);
    if (scores.exactMatch) {
        addEstimate(json, "leaderboard", scores.leaderboard);
        addEstimate(json, "malformed", scores.malformed);
    }
    if (scores.inScopeAccuracy || scores.outOfScopeRecall) {
        addEstimate(json, "in_scope_accuracy", scores.inScopeAccuracy);
        addEstimate(json, "out_of_scope_recall", scores.outOfScopeRecall);
        addEstimate(json, "out_of_scope_precision", scores.outOfScopePrecision);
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
    TextTable table(
        {"symbol", "n>", "recall>", "precision>", "F1>", "competing n>", "competing accuracy>"});
    table.add({symbol.label, withCommas(symbol.n), describe(symbol.recall),
               describe(symbol.precision), describe(symbol.f1), withCommas(scores->competingN),
               describe(scores->competing)});
    return {{{"symbol", json}}, '\n' + table.text()};
}

void printRun(Console& console, const Run& run, const Section& more) {
    Json json = toJson(run);
    json.update(more.json);
    console.print(json, [&] {
        std::string text =
            std::format("Run {} on {}: {}", run.id, run.dataset.toString(), run.title);
        if (run.trainSeconds > 0) text += std::format(" ({})", duration(run.seconds));
        text += "\n\n" + scoresText(run);
        for (const std::string& note : run.notes) text += note + '\n';
        return text + more.text;
    });
}

}  // namespace tailscope::cli
