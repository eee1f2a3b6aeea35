#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/metrics/answers.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/evaluation/comparisons.h"

namespace tailscope::cli {
namespace {

struct CompareArguments {
    std::string a;
    std::string b;
    bool seeds = false;
    bool distinct = false;
};

Json comparisonJson(const RunComparison& result) {
    const Comparison& comparison = result.comparison;
    const Difference& all = comparison.segments.at(Segment::None);
    Json json = toJson(all);
    json["split"] = nameOf(result.split);
    for (const auto& [segment, each] : comparison.segments)
        json["segments"][scopeName(segment)] = toJson(each);
    if (comparison.inScope) json["in_scope"] = toJson(*comparison.inScope);
    json["labels"] = Json::object();
    for (const auto& [label, each] : comparison.labels) json["labels"][label] = toJson(each);
    json["slices"] = Json::object();
    for (const auto& [slice, each] : comparison.slices) json[placeOf(slice)] = toJson(each);
    json["settings"] = Json::object();
    for (const SettingChange& change : result.settings)
        json["settings"][change.name] = {{"a", change.a}, {"b", change.b}};
    json["left_out"] = {{"a", comparison.onlyInA}, {"b", comparison.onlyInB}};
    json["routing"] = nullptr;
    for (const auto& [share, threshold, accuracy] : result.routing) {
        json["routing"]["cheap"] = result.isACheap ? "a" : "b";
        json["routing"]["points"].push_back(
            {{"share", share}, {"threshold", threshold}, {"accuracy", accuracy}});
    }
    json["relabelled"] = comparison.relabelled;
    json["notes"] = result.notes;
    for (const auto& [key, outcomes] :
         {std::pair{"fixed_ids", &all.fixed}, {"broken_ids", &all.broken}}) {
        json[key] = Json::array();
        for (const std::size_t at : *outcomes)
            json[key].push_back(comparison.a.front()->outcomes[at].prediction.id);
    }
    return json;
}

Table differenceTable(const std::string& title) {
    return Table{{title, "n>", "A>", "B>", "B - A, points>", "fixed>", "broken>", "verdict"}};
}

void addRow(Table& table, std::string_view name, const Difference& each) {
    if (!each.delta) return;
    table.add({std::string(name), withCommas(each.n), percent(each.a->value),
               percent(each.b->value), describeChange(each.delta),
               withCommas(std::ssize(each.fixed)), withCommas(std::ssize(each.broken)),
               std::string(describe(each.verdict))});
}

std::string comparisonText(const RunComparison& result) {
    const Comparison& comparison = result.comparison;
    std::string text = describe(comparison.segments.at(Segment::None)) + '\n';
    for (const std::string& note : result.notes) text += note + '\n';

    Table segments = differenceTable(std::string(nameOf(result.split)));
    for (const auto& [segment, each] : comparison.segments)
        addRow(segments, scopeName(segment), each);
    if (comparison.inScope) addRow(segments, "in scope", *comparison.inScope);
    for (const auto& [slice, each] : comparison.slices)
        addRow(segments, (slice.tail.empty() ? "slice " : "") + slice.name, each);
    text += '\n' + segments.render();

    Table labels = differenceTable(comparison.a.front()->ofPrograms ? "functions that changed"
                                                                    : "intents that changed");
    for (const auto& [label, each] : comparison.labels) {
        if (!each.fixed.empty() || !each.broken.empty()) addRow(labels, label, each);
    }
    if (!labels.empty()) text += '\n' + labels.render();

    Table routing{{result.isACheap ? "sent on from A to B>" : "sent on from B to A>",
                   "under a confidence of>", "accuracy>"}};
    for (std::size_t at = 0; at < result.routing.size(); ++at) {
        const RoutingPoint& point = result.routing[at];
        if (at % 4 == 0 || at + 1 == result.routing.size())
            routing.add({percent(point.share), fmt::format("{:.3f}", point.threshold),
                         percent(point.accuracy)});
    }
    if (!routing.empty()) text += '\n' + routing.render();

    Table settings{{"setting", "A", "B"}};
    for (const SettingChange& change : result.settings)
        settings.add({change.name, change.a, change.b});
    return result.settings.empty() ? text : text + '\n' + settings.render();
}

void compareTwo(Console& console, const CompareArguments& arguments) {
    Workspace workspace = console.workspace();
    const auto side = [&](const std::string& id) {
        const Run run = workspace.run(id);
        return arguments.seeds ? seedsOf(workspace, run) : std::vector{run};
    };
    const RunComparison result =
        compareRuns(workspace, side(arguments.a), side(arguments.b),
                    arguments.distinct ? Weighting::Distinct : Weighting::Traffic, console.task());
    console.print(comparisonJson(result), [&result] { return comparisonText(result); });
}

}  // namespace

Json toJson(const Difference& difference) {
    Json json{{"fixed", difference.fixed.size()}, {"broken", difference.broken.size()}};
    addEstimate(json, "delta", difference.delta);
    json["p_value"] = orNull(difference.pValue);
    json["verdict"] = describe(difference.verdict);
    json["n"] = difference.n;
    json["distinct"] = difference.distinct;
    addEstimate(json, "a", difference.a);
    addEstimate(json, "b", difference.b);
    return json;
}

void addCompareCommand(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "compare", "Say what changed from run A to run B", compareTwo);
    app.add_option("RUN_A", arguments.a, "The baseline run's id, or a prefix of it")->required();
    app.add_option("RUN_B", arguments.b, "The new run's id, or a prefix of it")->required();
    app.add_flag("--seeds", arguments.seeds, "Average each run with its other seeds");
    app.add_flag("--distinct", arguments.distinct, "Weigh distinct utterances equally");
}

}  // namespace tailscope::cli
