#include "core/analysis/gate/baseline.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <set>

#include "core/base/error.h"
#include "core/base/wording.h"
#include "core/data/merge.h"

namespace tailscope {
namespace {

/// Maps each label that only `side` predicts, and that the data lacks, to the gold intent of most
/// of its rows. That takes two rows, or five if `side` also predicts the intent's own name, since
/// fewer could be stray answers.
std::map<std::string, std::string> findAliases(const Evaluation& side, const Evaluation& other) {
    constexpr std::size_t minRowsIfMerged = 5;
    const std::vector<std::string> intents = side.dataset->intents();
    std::map<std::string, std::vector<std::string>> goldByAnswer;
    for (const Outcome& each : side.outcomes)
        goldByAnswer[each.prediction.intent].push_back(side.gold(each).intent);
    std::set<std::string> shared{"", side.dataset->traits.outOfScope};
    for (const Outcome& each : other.outcomes) shared.insert(each.guess().label());
    std::map<std::string, std::string> names;
    for (const auto& [answer, gold] : goldByAnswer) {
        if (shared.contains(answer) || std::ranges::binary_search(intents, answer)) continue;
        const std::string intent = majorityOf(gold);
        if (intent.empty() || intent == side.dataset->traits.outOfScope) continue;
        if (gold.size() >= (goldByAnswer.contains(intent) ? minRowsIfMerged : 2))
            names[answer] = intent;
    }
    return names;
}

bool givesSlots(const Evaluation& run) {
    return run.hasSlots && std::ranges::any_of(run.outcomes, [](const Outcome& each) {
               return !each.guess().slots.empty();
           });
}

}  // namespace

void checkBaseline(const Comparison& comparison) {
    const std::int64_t shared = std::ssize(comparison.b.front()->outcomes);
    if (shared < comparison.onlyInB) {
        throw InputError(
            fmt::format("The baseline has answers to {} of the run's {}, which is under half. Make "
                        "a new one on today's rows.",
                        withCommas(shared), counted(shared + comparison.onlyInB, "row")));
    }
    const auto names = findAliases(*comparison.a.front(), *comparison.b.front());
    if (names.empty()) return;
    const auto& [old, now] = *names.begin();
    throw InputError(
        fmt::format("The baseline says {0} where the data says {1}, so it is wrong on all those "
                    "rows and no drop could show. "
                    "If the intent was renamed, give the baseline's file with --label-map {0}={1}.",
                    old, now));
}

std::vector<std::pair<std::string, std::string>> structuralFailuresOf(const Comparison& comparison,
                                                                      const Evaluation& baseline,
                                                                      const Evaluation& run) {
    std::vector<std::pair<std::string, std::string>> reasons;
    if (givesSlots(baseline) && !givesSlots(run) && run.dataset->hasSlots())
        reasons.emplace_back("slots", "The baseline gives slots, and this run gives none.");
    std::vector<std::string> renamed;
    for (const auto& [given, intent] : findAliases(*comparison.b.front(), *comparison.a.front()))
        renamed.push_back(fmt::format("{} for {}", given, intent));
    if (!renamed.empty()) {
        reasons.emplace_back(
            "names",
            fmt::format(
                "The run says {}. Rename the intent in the data, or score with --label-map.",
                listed(renamed, "and", 5)));
    }
    return reasons;
}

}  // namespace tailscope
