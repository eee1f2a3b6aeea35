#include <algorithm>
#include <cmath>
#include <fmt/format.h>

#include "app/cli/commands.h"
#include "app/cli/output/output.h"
#include "core/base/wording.h"
#include "core/present/table.h"
#include "core/workbench/evaluation/probes.h"

namespace tailscope::cli {
namespace {

struct ExplainArguments {
    std::string run;
    std::string text;
};

Explainer explainerOf(Console& console, const std::string& runOrFolder) {
    if (namesModelFolder(runOrFolder)) return Explainer(runOrFolder);
    Workspace workspace = console.workspace();
    return {workspace, workspace.run(runOrFolder)};
}

std::string barOf(double drop) {
    std::string bar;
    for (auto left = std::lround(20 * std::abs(drop)); left > 0; --left) {
        bar += drop > 0 ? "█" : "░";
    }
    return bar;
}

void explain(Console& console, const ExplainArguments& arguments) {
    const std::string& text = arguments.text;
    const Explanation found = explainerOf(console, arguments.run).explain(text, console.task());
    const IntentGuess& best = found.shading.reading.intents[0];
    const std::vector<Span> triggers = findTriggers(text, found.triggers);
    Json json{{"text", text},
              {"intent", best.intent},
              {"confidence", best.confidence},
              {"triggers", found.triggers},
              {"words", Json::array()},
              {"words_left_out", found.shading.wordsLeftOut}};
    Table table{{"word", "drop>", "", "without it"}};
    for (const WordEffect& word : found.shading.words) {
        const bool isTrigger = std::ranges::any_of(triggers, [&word](Span trigger) {
            return trigger.begin <= word.span.begin && word.span.end <= trigger.end;
        });
        json["words"].push_back({{"word", word.span.of(text)},
                                 {"start", codePointCount(text.substr(0, word.span.begin))},
                                 {"end", codePointCount(text.substr(0, word.span.end))},
                                 {"drop", orNull(word.drop)},
                                 {"intent_without", word.drop ? Json(word.intentWithout) : Json()},
                                 {"trigger", isTrigger}});
        table.add({fmt::format("{}{}", word.span.of(text), isTrigger ? " (trigger)" : ""),
                   word.drop ? fmt::format("{:.1f}", 100 * *word.drop) : "n/a",
                   barOf(word.drop.value_or(0)),
                   word.intentWithout == best.intent ? "" : word.intentWithout});
    }
    if (found.shading.wordsLeftOut > 0) {
        console.task().warn(fmt::format("Only the first {} words are tried.", maxWordsExplained));
    }
    console.print(json, [&] {
        Table heading{{"intent", "confidence>"}};
        heading.add(
            {best.intent, found.shading.reading.hasConfidence ? percent(best.confidence) : "n/a"});
        return fmt::format("{}\n{}\nA drop is the points of confidence lost without the word.\n",
                           heading.render(), table.render());
    });
}

struct RobustnessArguments {
    std::string run;
    std::uint64_t seed = 1;
    bool distinct = false;
    std::size_t examples = 3;
};

std::vector<std::string> titlesAfter(const std::string& first) {
    std::vector<std::string> titles{first};
    for (const Perturbation kind : allPerturbations) {
        titles.push_back(fmt::format("{}>", nameOf(kind)));
        titles.emplace_back("n>");
    }
    return titles;
}

/// Adds a row of flip rates to the table, and returns the same rates as JSON.
Json addRates(Table& table, std::string_view name, const FlipRates& rates,
              const Robustness& robustness) {
    Json json;
    Table::Row cells{std::string(name)};
    for (const auto& [kind, rate] : rates) {
        Json entry{{"n", rate.n}, {"distinct", rate.distinct}, {"flipped_ids", Json::array()}};
        addEstimate(entry, "flip_rate", rate.share);
        for (const std::size_t at : rate.flipped) {
            const std::size_t row = robustness.trials.at(kind)[at].row;
            entry["flipped_ids"].push_back(robustness.dataset->examples[row].id);
        }
        json[nameOf(kind)] = std::move(entry);
        cells.emplace_back(describe(rate.share));
        cells.emplace_back(withCommas(rate.n));
    }
    table.add(std::move(cells));
    return json;
}

Section flipsSection(const Robustness& robustness, const FlipRates& overall, std::size_t shown) {
    Section section{{{"flips", Json::array()}}};
    Table table{{"change", "text", "before", "after"}};
    for (const auto& [kind, trials] : robustness.trials) {
        for (const Trial& trial : trials) {
            if (!trial.flipped()) continue;
            const Example& row = robustness.dataset->examples[trial.row];
            section.json["flips"].push_back({{"change", nameOf(kind)},
                                             {"id", row.id},
                                             {"text", row.text},
                                             {"changed_text", trial.text},
                                             {"intent", row.intent},
                                             {"before", trial.before.intent},
                                             {"after", trial.after.intent}});
        }
        const std::vector<std::size_t>& flipped = overall.at(kind).flipped;
        for (std::size_t at = 0; at < std::min(shown, flipped.size()); ++at) {
            const Trial& trial = trials[flipped[at]];
            table.add(
                {std::string(nameOf(kind)), trial.text, trial.before.intent, trial.after.intent});
        }
    }
    if (!table.empty()) section.text = '\n' + table.render();
    return section;
}

void checkRobustness(Console& console, const RobustnessArguments& arguments) {
    constexpr std::size_t intentsShown = 10;
    Workspace workspace = console.workspace();
    const Run run = workspace.run(arguments.run);
    const Robustness found = robustnessOf(workspace, run, arguments.seed, {}, console.task());
    const Weighting weighting = arguments.distinct ? Weighting::Distinct : Weighting::Traffic;
    Section section{{{"run", run.id},
                     {"split", nameOf(run.mainSplit())},
                     {"seed", arguments.seed},
                     {"cross_validated", run.crossValidated}}};
    if (const std::string caution = cautionOnRobustness(run); !caution.empty()) {
        console.task().warn(caution);
    }

    Table segments(titlesAfter("segment"));
    const auto bySegment = found.bySegment(weighting);
    for (const auto& [segment, rates] : bySegment) {
        section.json["segments"][scopeName(segment)] =
            addRates(segments, scopeName(segment), rates, found);
    }
    Table worst(titlesAfter("most fragile"));
    Table rest(titlesAfter(""));
    Json labels = Json::object();
    for (const auto& [intent, rates] : found.byIntent(weighting)) {
        Json entry = addRates(labels.size() < intentsShown ? worst : rest, intent, rates, found);
        labels[intent] = std::move(entry);
    }
    section.json["labels"] = std::move(labels);
    section.text = fmt::format(
        "Run {}: the share of predicted intents that flip, of the n that each change altered.\n\n"
        "{}\n{}",
        run.id, segments.render(), worst.render());
    section.add(flipsSection(found, bySegment.at(Segment::None), arguments.examples));
    console.print(section.json, [&section] { return section.text; });
}

}  // namespace

void addProbeCommands(CLI::App& program, Console& console) {
    auto [explaining, explained] = addCommand(program, console, "explain",
                                              "Show which words a prediction depends on", explain);
    explaining.add_option("RUN", explained.run, "A run, or a folder that `model save` wrote")
        ->required();
    explaining.add_option("TEXT", explained.text, "One utterance")->required();

    auto [checking, checked] = addCommand(
        program, console, "robustness",
        "Count the predictions that flip under typos and other small changes", checkRobustness);
    addRunArgument(checking, checked.run)->required();
    checking.add_option("--seed", checked.seed, "Seed of the changes")->capture_default_str();
    checking.add_flag("--distinct", checked.distinct, "Weigh distinct utterances equally");
    checking.add_option("--examples", checked.examples, "Flips to print for each kind of change")
        ->capture_default_str();
}

}  // namespace tailscope::cli
