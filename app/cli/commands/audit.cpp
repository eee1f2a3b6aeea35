#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/analysis/dilution/presence.h"
#include "core/analysis/metrics/answers.h"
#include "core/analysis/metrics/label_kinds.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/dilution/fixes.h"
#include "core/workbench/dilution/signals.h"
#include "core/workbench/evaluation/comparisons.h"
#include "core/workbench/models/own_model.h"

namespace tailscope::cli {
namespace {

struct AuditArguments {
    DatasetRef dataset;
    std::string fix;
    int seeds = fixSeeds;
    RunSpec spec;  ///< The model that a fix trains.
};

std::string auditText(const std::vector<AuditEntry>& entries) {
    std::string text;
    for (const LabelKind kind : allLabelKinds) {
        Table table{{fmt::format("{}s, most diluted first", nameOf(kind)), "distinct>", "triggers",
                     "strength>", "coverage>", "F1>", "rival"}};
        std::vector<std::string> without;
        for (const AuditEntry& entry : entries) {
            if (entry.symbol.kind != kind) continue;
            if (!entry.hasUsefulTrigger()) {
                without.push_back(entry.symbol.name);
                continue;
            }
            table.add({entry.symbol.name, withCommas(entry.distinct), joined(entry.triggers, ", "),
                       percent(entry.strength), percent(entry.coverage), percent(entry.f1),
                       entry.rival});
        }
        if (!table.empty()) text += table.render() + '\n';
        if (without.empty()) continue;
        text += fmt::format("{} with no useful trigger, which does not make them healthy: {}.\n\n",
                            counted(std::ssize(without), nameOf(kind)),
                            listed(without, "and", without.size()));
    }
    return text.empty() ? "There are no labelled training rows to audit.\n"
                        : text.substr(0, text.size() - 1);
}

/// `rare` lists the rare symbols, in the audit's order.
std::string offerFixes(const std::string& dataset, const std::vector<std::string>& rare) {
    const std::string command = fmt::format("tailscope audit {} --fix ", dataset);
    if (rare.empty()) return fmt::format("\nTo try the remedy on one: {}SYMBOL\n", command);
    return fmt::format(
        "\nRare, with under a third of the usual rows: {}.\n"
        "  To fix one:        {}{}\n"
        "  To treat them all: tailscope train {} --remedy recommended\n",
        listed(rare), command, rare.front(), dataset);
}

void showAudit(Console& console, const DatasetRef& ref) {
    const Task task = console.task();
    const DatasetPtr dataset = console.workspace().dataset(ref);
    const std::vector<AuditEntry> entries = audit(WordIndex(dataset, task), task);
    auto presences = presenceIn(*dataset, dataset->rowsOf(Split::Train));
    std::vector<std::string> rare;
    Json symbols = Json::array();
    for (const AuditEntry& entry : entries) {
        const bool isRare = presences[entry.symbol].isRare();
        if (isRare) rare.push_back(entry.symbol.toString());
        symbols.push_back(
            {{"symbol", entry.symbol.name},
             {"kind", entry.symbol.kind == LabelKind::Slot ? "slot" : nameOf(entry.symbol.kind)},
             {"examples", entry.examples},
             {"distinct", entry.distinct},
             {"triggers", entry.triggers},
             {"strength", orNull(entry.strength)},
             {"coverage", orNull(entry.coverage)},
             {"f1", orNull(entry.f1)},
             {"diluting", entry.diluting},
             {"rival", nullIfEmpty(entry.rival)},
             {"useful_trigger", entry.hasUsefulTrigger()},
             {"rare", isRare}});
    }
    console.print({{"symbols", symbols}}, [&] {
        return auditText(entries) + (entries.empty() ? "" : offerFixes(ref.toString(), rare));
    });
}

Json sideJson(const std::vector<Run>& runs, const SymbolScores& scores) {
    Json json = symbolSection(scores).json;
    for (const Run& run : runs) json["runs"].push_back(run.id);
    return json;
}

Json fixJson(const Fix& fix, const FixRuns& runs, const Dataset& dataset) {
    Json json{{"symbol", fix.symbol.name},
              {"triggers", fix.triggers},
              {"helps", fix.helps},
              {"verdict", fix.verdict},
              {"without", sideJson(runs.without, fix.without)},
              {"with", sideJson(runs.with, fix.with)},
              {"competing", toJson(fix.competing)},
              {"overall", toJson(fix.overall)},
              {"advice", fix.advice},
              {"more_examples", fix.moreExamples},
              {"rows_to_review", Json::array()}};
    addEstimate(json, "gain", fix.gain);
    for (const std::size_t row : fix.suspects)
        json["rows_to_review"].push_back(dataset.examples[row].id);
    return json;
}

std::string fixText(const Fix& fix, const FixRuns& runs, const Dataset& dataset) {
    constexpr std::size_t mostRowsShown = 5;
    const LabelScores& before = fix.without.symbol;
    const LabelScores& after = fix.with.symbol;
    Table table{{counted(std::ssize(runs.with), "seed"), "n>", "without>", "with>", "points>"}};
    table.add({"F1", withCommas(before.n), describe(before.f1), describe(after.f1),
               describeChange(fix.gain)});
    table.add(
        {"recall", withCommas(before.n), describe(before.recall), describe(after.recall), ""});
    table.add({"precision", "", describe(before.precision), describe(after.precision), ""});
    for (const auto& [name, change] :
         {std::pair("competing", &fix.competing), std::pair("overall", &fix.overall)}) {
        table.add({name, withCommas(change->n), describe(change->a), describe(change->b),
                   describeChange(change->delta)});
    }
    std::string text = fmt::format("{}\n\n{}\n", fix.verdict, table.render());
    for (const std::string& sentence : fix.advice) text += sentence + '\n';
    for (std::size_t at = 0; at < std::min(mostRowsShown, fix.suspects.size()); ++at) {
        const Example& row = dataset.examples[fix.suspects[at]];
        text +=
            fmt::format("  {}{}\n", row.text, row.intent.empty() ? "" : " (" + row.intent + ')');
    }
    if (!fix.suspects.empty()) {
        text +=
            fmt::format("All of them: tailscope review export {} --symbol {} --output rows.csv\n",
                        dataset.ref.toString(), fix.symbol.toString());
    }
    return text + fmt::format("Row by row: tailscope compare --seeds {} {}\n",
                              runs.without.front().id, runs.with.front().id);
}

void showFix(Console& console, const AuditArguments& arguments) {
    const Task task = console.task();
    Workspace workspace = console.workspace();
    const DatasetPtr dataset = workspace.dataset(arguments.dataset);
    const Symbol symbol = findSymbol(*dataset, arguments.fix);
    StudyPlan plan =
        planStudy(workspace, fixStudy(dataset->ref, arguments.spec, symbol, arguments.seeds), task);
    allowModel(workspace.modelsFolder(), arguments.spec.model);
    if (plan.remaining() > 0 && arguments.spec.model.empty()) {
        console.note(fmt::format("{} to train: about {}.",
                                 counted(static_cast<std::int64_t>(plan.remaining()), "run"),
                                 duration(estimateSeconds(plan, availableCores(), task))));
    }
    const FixRuns runs = trainFix(workspace, std::move(plan), task);
    const Fix fix = judgeFix(workspace, compareRuns(workspace, runs.without, runs.with).comparison,
                             symbol, task);
    console.print(fixJson(fix, runs, *dataset), [&] { return fixText(fix, runs, *dataset); });
}

void auditOrFix(Console& console, const AuditArguments& arguments) {
    arguments.fix.empty() ? showAudit(console, arguments.dataset) : showFix(console, arguments);
}

}  // namespace

void addAuditCommand(CLI::App& program, Console& console) {
    auto [app, arguments] =
        addCommand(program, console, "audit",
                   "Rank every symbol by how diluted its triggers are, or fix one", auditOrFix);
    addDatasetArgument(app, arguments.dataset);
    CLI::Option* fix = app.add_option(
        "--fix", arguments.fix, "Train with and without the recommended remedy for this symbol");
    app.add_option("--seeds", arguments.seeds,
                   "Seeds to train with and without the remedy. Default: 3")
        ->check(CLI::Range(1, 20))
        ->needs(fix);
    for (const std::string name :
         {"preset", "encoder", "tune", "parser", "precision", "epochs", "model"}) {
        addSetting(app, arguments.spec, name);
        app.get_option("--" + name)->needs(fix);
    }
}

}  // namespace tailscope::cli
