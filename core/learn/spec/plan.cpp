#include "core/learn/spec/plan.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/wording.h"
#include "core/data/domains.h"
#include "core/learn/remedies/remedy.h"
#include "core/program/reader.h"

namespace tailscope {
namespace {

constexpr int defaultFolds = 5;
constexpr std::uint64_t foldSalt = 1;

int foldOf(const Example& example, int folds) {
    return static_cast<int>(stableHash(wordingOf(example.text), foldSalt) % folds);
}

void cutFolds(const Dataset& dataset, const Rows& rows, int folds, SplitPlan& plan) {
    std::map<std::string, std::set<int>> foldsOfIntent;
    for (const std::size_t row : rows) {
        foldsOfIntent[dataset.examples[row].intent].insert(foldOf(dataset.examples[row], folds));
    }
    for (const auto& [intent, spread] : foldsOfIntent) {
        if (spread.size() == 1) plan.untestedLabels.push_back(intent);
    }
    plan.folds.resize(folds, {.isFold = true});
    for (const std::size_t row : rows) {
        const Example& example = dataset.examples[row];
        const int own = foldOf(example, folds);
        for (int fold = 0; fold < folds; ++fold) {
            if (fold != own) plan.folds[fold].train.push_back(row);
        }
        if (foldsOfIntent[example.intent].size() > 1) plan.folds[own].test.push_back(row);
    }
    std::erase_if(plan.folds, [](const SplitRows& fold) { return fold.test.empty(); });
    if (plan.folds.empty()) {
        throw InputError(fmt::format(
            "{} has no test rows, and too few utterances of each intent to cross-validate. Add "
            "some, or import a test set.",
            dataset.ref.name));
    }
    plan.notes.push_back(fmt::format(
        "Cross-validated in {} folds: these scores are on training phrases, not traffic.", folds));
    if (!plan.untestedLabels.empty()) {
        plan.notes.push_back(
            fmt::format("Not tested, being too small to split: {}.", listed(plan.untestedLabels)));
    }
}

Symbol findLearnable(const Dataset& dataset, const RunSpec& spec, const std::string& name) {
    Symbol symbol = findSymbol(dataset, name);
    if ((symbol.kind == LabelKind::Function) != (spec.task() == TaskKind::Programs)) {
        throw InputError(symbol.name + (spec.task() == TaskKind::Intents
                                            ? " is a function. Name a parser with --parser."
                                            : " is not a function, so a parser cannot learn it."));
    }
    return symbol;
}

void checkFocus(const Dataset& dataset, const RunSpec& spec, const Rows& training) {
    const Symbol symbol = findLearnable(dataset, spec, spec.focus);
    const auto hasSymbol = [&](std::size_t row) { return symbol.isIn(dataset.examples[row]); };
    if (std::ranges::none_of(training, hasSymbol))
        throw InputError(fmt::format("No training row has {}. Add some first.", symbol.name));
}

void grow(const Dataset& dataset, const RunSpec& spec, SplitPlan& plan) {
    const Symbol symbol = findLearnable(dataset, spec, spec.symbol);
    const RemedyKind& remedy = remedyNamed(spec.remedy);
    const auto skips = [&](const Example& row) {
        return remedy.skips != nullptr && remedy.skips(spec, row);
    };
    const auto hasSymbol = [&](std::size_t row) { return symbol.isIn(dataset.examples[row]); };
    const auto split = [&](const Rows& rows) {
        return growthSplit(
            dataset, orderForGrowth(dataset, rows, spec.order.value_or(defaultOrder(dataset))),
            symbol, spec.keep.value_or(defaultKeepOf(symbol)), spec.size.value_or(maxSize), skips);
    };
    plan.main.train = split(plan.main.train);
    for (SplitRows& fold : plan.folds) fold.train = split(fold.train);
    plan.notes.push_back(
        fmt::format("A what-if: trained as if {} had only {}, among {} in all.", symbol.name,
                    counted(std::ranges::count_if(plan.main.train, hasSymbol), "example"),
                    withCommas(std::ssize(plan.main.train))));
    if (remedy.skips != nullptr) {
        plan.notes.emplace_back(
            "Leaving out the diluting rows is an experiment, not a cure: most of them are right.");
    }
}

SplitPlan labelledRows(const Dataset& dataset, const RunSpec& spec) {
    const bool forParser = spec.task() == TaskKind::Programs;
    std::map<Split, Rows> labelled;
    std::int64_t unlabelled = 0;
    std::int64_t malformed = 0;
    for (std::size_t row = 0; row < dataset.examples.size(); ++row) {
        const Example& example = dataset.examples[row];
        if ((forParser ? example.program : example.intent).empty()) {
            unlabelled += spec.holdOut.empty() || example.split != Split::Test ? 1 : 0;
        } else if (forParser && example.split == Split::Train && !tryReadProgram(example.program)) {
            ++malformed;
        } else {
            labelled[example.split].push_back(row);
        }
    }
    SplitPlan plan{{labelled[Split::Train], labelled[Split::Dev], labelled[Split::Test]}};
    if (plan.main.train.empty()) {
        throw InputError(
            fmt::format("{} has no training rows with {}. Import some with --split train --append.",
                        dataset.ref.name, forParser ? "a program" : "an intent"));
    }
    if (unlabelled > 0) {
        plan.notes.push_back(fmt::format("Left out: {} with no {}.", counted(unlabelled, "row"),
                                         forParser ? "program" : "intent"));
    }
    if (malformed > 0) {
        plan.notes.push_back(fmt::format("Left out: {} whose program does not parse.",
                                         counted(malformed, "training row")));
    }
    return plan;
}

void checkDomains(const Dataset& dataset, const RunSpec& spec, SplitPlan& plan) {
    Rows rows = plan.main.train;
    for (const Rows* more : {&plan.main.dev, &plan.main.test})
        rows.insert(rows.end(), more->begin(), more->end());
    std::ranges::sort(rows);
    std::ignore = Domains(dataset, rows, spec.domains);
    if (spec.holdOut.empty()) return;
    plan.notes.push_back(
        fmt::format("Trained without the domain {}, and tested on all its rows.", spec.holdOut));
}

}  // namespace

SplitPlan planSplits(const Dataset& dataset, const RunSpec& spec) {
    if (spec.symbol.empty() && spec.task() == TaskKind::Programs &&
        remedyNamed(spec.remedy).weighting != nullptr) {
        throw InputError(fmt::format(
            "The groups of {} are the programs with a function and those without. Name it with "
            "--symbol.",
            spec.remedy));
    }
    SplitPlan plan = labelledRows(dataset, spec);
    if (!spec.domains.empty()) checkDomains(dataset, spec, plan);
    if (!spec.focus.empty()) checkFocus(dataset, spec, plan.main.train);
    if (spec.folds || plan.main.test.empty()) {
        cutFolds(dataset, plan.main.train, spec.folds.value_or(defaultFolds), plan);
        plan.main.test.clear();
    }
    if (!spec.symbol.empty()) grow(dataset, spec, plan);
    return plan;
}

}  // namespace tailscope
