#include "core/analysis/metrics/mistakes.h"

#include <algorithm>

namespace tailscope {

MistakeSummary countMistakes(const Evaluation& evaluation, const RowFilter& filter,
                             const Task& task) {
    MistakeSummary summary;
    std::map<std::pair<std::string, std::string>, MistakeCount> substitutions;
    for (std::size_t at = 0; at < evaluation.outcomes.size(); ++at) {
        const Outcome& outcome = evaluation.outcomes[at];
        const Example& gold = evaluation.gold(outcome);
        if (outcome.right || !filter(gold)) continue;
        task.throwIfStopped();
        const auto addTo = [&](MistakeCount& count) {
            if (!count.outcomes.empty() && count.outcomes.back() == at) return;
            count.n += gold.count;
            count.outcomes.push_back(at);
        };
        addTo(summary.wrong);
        if (outcome.prediction.missing) {
            addTo(summary.unanswered);
            continue;
        }
        for (const Mistake& mistake : mistakesOf(gold.program, outcome.prediction.program)) {
            addTo(summary.kinds[mistake.kind]);
            if (mistake.kind == MistakeKind::WrongFunction)
                addTo(substitutions[{mistake.expected, mistake.found}]);
        }
    }
    for (auto& [names, turns] : substitutions) {
        summary.substitutions.push_back({names.first, names.second, std::move(turns)});
    }
    std::ranges::stable_sort(summary.substitutions, std::greater(),
                             [](const Substitution& each) { return each.turns.n; });
    return summary;
}

}  // namespace tailscope
