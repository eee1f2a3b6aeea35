#include <cmath>
#include <fmt/format.h>

#include "app/cli/output/output.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/analysis/metrics/mistakes.h"
#include "core/analysis/metrics/slices.h"
#include "core/present/table.h"

namespace tailscope::cli {
namespace {

constexpr std::size_t rowsInText = 10;

/// A name as a JSON key.
std::string snakeCase(std::string_view name) {
    std::string key(name);
    std::ranges::replace(key, ' ', '_');
    return key;
}

void addLabels(Section& section, const EvaluationPtr& evaluation, LabelKind kind,
               Weighting weighting) {
    const bool functions = kind == LabelKind::Function;
    const std::vector<LabelScores> labels =
        scoreLabels({evaluation}, kind, inSegment(Segment::None), weighting);
    // Hundreds of functions occur once or twice, and would fill the list.
    constexpr std::int64_t common = 20;
    const bool onlyCommon = functions && std::ranges::any_of(labels, [](const LabelScores& each) {
                                return each.distinct >= common;
                            });
    Json& json = section.json[snakeCase(nameOf(kind)) + 's'] = Json::object();
    Table table{{fmt::format("weakest {}{}s", onlyCommon ? "common " : "", nameOf(kind)), "n>",
                 functions ? "exact match>" : "recall>", "precision>", "F1>"}};
    for (const LabelScores& label : labels) {
        Json& entry = json[label.label] = {{"n", label.n}, {"distinct", label.distinct}};
        if (functions) addEstimate(entry, "exact_match", label.recall);
        addEstimate(entry, "recall", label.recall);
        addEstimate(entry, "precision", label.precision);
        addEstimate(entry, "f1", label.f1);
        if (table.rows.size() == rowsInText || label.n == 0 ||
            (onlyCommon && label.distinct < common))
            continue;
        table.add({label.label, withCommas(label.n), describe(label.recall),
                   describe(label.precision), describe(label.f1)});
    }
    if (!table.empty()) section.text += '\n' + table.render();
}

void addConfusions(Section& section, const Evaluation& evaluation, Weighting weighting) {
    Confusion confusion = intentConfusion(evaluation, inSegment(Segment::None), weighting);
    std::erase_if(confusion.cells,
                  [](const ConfusionCell& cell) { return cell.gold == cell.predicted; });
    std::ranges::stable_sort(confusion.cells, std::greater(), &ConfusionCell::weight);
    Json& json = section.json["confusions"] = Json::array();
    Table table{{"gold intent", "taken for", "n>"}};
    for (const ConfusionCell& cell : confusion.cells) {
        const std::string& gold = confusion.labels[cell.gold];
        const std::string& predicted = confusion.labels[cell.predicted];
        json.push_back(
            {{"gold", gold}, {"predicted", predicted}, {"n", std::llround(cell.weight)}});
        if (json.size() <= rowsInText)
            table.add({gold, predicted, withCommas(std::llround(cell.weight))});
    }
    if (!table.empty()) section.text += '\n' + table.render();
}

void addMistakes(Section& section, const Evaluation& evaluation) {
    MistakeSummary summary = countMistakes(evaluation, inSegment(Segment::None));
    Json json{{"wrong", summary.wrong.n}, {"unanswered", summary.unanswered.n}};
    Table kinds({fmt::format("errors in {}", counted(summary.wrong.n, "wrong turn")), "turns>"});
    for (const MistakeKind kind : allMistakeKinds) {
        const std::int64_t turns = summary.kinds[kind].n;
        json["kinds"][snakeCase(nameOf(kind))] = turns;
        if (turns > 0) kinds.add({std::string(nameOf(kind)), withCommas(turns)});
    }
    if (summary.unanswered.n > 0) kinds.add({"no prediction", withCommas(summary.unanswered.n)});

    Json& swaps = json["substitutions"] = Json::array();
    Table commonest{{"gold function", "predicted in its place", "turns>"}};
    for (const Substitution& each : summary.substitutions) {
        swaps.push_back({{"gold", each.gold}, {"predicted", each.predicted}, {"n", each.turns.n}});
        if (swaps.size() <= rowsInText)
            commonest.add({each.gold, each.predicted, withCommas(each.turns.n)});
    }
    if (summary.wrong.n > 0) section.text += '\n' + kinds.render();
    if (!swaps.empty()) section.text += '\n' + commonest.render();
    section.json["errors"] = std::move(json);
}

}  // namespace

Json::json_pointer placeOf(const Slice& slice) {
    if (slice.tail.empty()) return Json::json_pointer("/slices") / slice.name;
    const std::size_t dot = slice.tail.find('.');
    return Json::json_pointer() / slice.tail.substr(0, dot) / slice.tail.substr(dot + 1);
}

Json toJson(const std::vector<CauseShare>& causes) {
    Json json = Json::object();
    for (const auto& [cause, n, share] : causes)
        json[snakeCase(nameOf(cause))] = {{"n", n}, {"share", share}};
    return json;
}

Section sliceSection(const EvaluationPtr& evaluation, const std::vector<Slice>& slices,
                     Weighting weighting) {
    Json json{{"slices", Json::object()}};
    Table table{{"slice", "n>", "distinct>", fmt::format("{}>", metricName(*evaluation))}};
    for (const auto& [slice, scores] : scoreSlices({evaluation}, slices, weighting)) {
        json[placeOf(slice)] = toJson(scores);
        table.add({slice.name, withCommas(scores.n), withCommas(scores.distinct),
                   describe(scores.semanticAccuracy)});
    }
    return {json, table.empty() ? "" : '\n' + table.render()};
}

Section breakdown(const EvaluationPtr& evaluation, Weighting weighting) {
    Section section;
    for (const Segment segment : {Segment::None, Segment::Head, Segment::Body, Segment::Tail}) {
        const auto causes =
            causesAmong(*evaluation, outcomesWhere(*evaluation, inSegment(segment)));
        if (causes.empty() || evaluation->ofPrograms) continue;
        section.json["causes"][scopeName(segment)] = toJson(causes);
        section.text += fmt::format("{}Errors in {}: {}.\n", section.text.empty() ? "\n" : "",
                                    scopeName(segment), describe(causes));
    }
    for (const LabelKind kind : allLabelKinds) addLabels(section, evaluation, kind, weighting);
    if (hasIntentSets(*evaluation))
        addLabels(section, evaluation, LabelKind::IntentPart, weighting);
    if (evaluation->ofPrograms) {
        addMistakes(section, *evaluation);
    } else {
        addConfusions(section, *evaluation, weighting);
    }
    return section;
}

}  // namespace tailscope::cli
