#include "core/analysis/metrics/tally.h"

#include <algorithm>
#include <unordered_set>

#include "core/analysis/metrics/spans.h"
#include "core/base/hash.h"

namespace tailscope {

Statistic ScoreTally::LabelSums::f1() const {
    return {[*this](std::span<const double> sums) -> std::optional<double> {
                if (sums[either] <= 0) return std::nullopt;
                return 2 * sums[both] / (sums[gold] + sums[predicted]);
            },
            either};
}

void ScoreTally::visit(const Evaluations& runs, const RowFilter& filter, Weighting weighting,
                       const std::function<void(const Example&, const Outcome&)>& visit) {
    std::unordered_set<std::size_t> seen;
    for (const EvaluationPtr& run : runs) {
        const std::vector<double> weights = weigh(*run, filter, weighting);
        for (std::size_t at = 0; at < weights.size(); ++at) {
            if (weights[at] == 0) continue;
            const Outcome& outcome = run->outcomes[at];
            const Example& gold = run->gold(outcome);
            // By text, since two runs need not have predicted the same rows.
            current_ = {runs_, stableHash(normalise(gold.text)), 0, weights[at]};
            if (runs_ == 0) {
                n_ += gold.count;
                distinct_ += seen.insert(outcome.utterance).second ? 1 : 0;
            }
            visit(gold, outcome);
        }
        ++runs_;
    }
}

void ScoreTally::add(std::size_t sum) {
    current_.sum = sum;
    contributions_.push_back(current_);
}

void ScoreTally::addLabel(const std::string& label, bool inGold, bool inPrediction) {
    const auto [entry, isNew] =
        labels_.try_emplace(label, LabelSums{sums_, sums_ + 1, sums_ + 2, sums_ + 3});
    if (isNew) sums_ += 4;
    const LabelSums& sums = entry->second;
    if (inGold) add(sums.gold);
    if (inPrediction) add(sums.predicted);
    if (inGold && inPrediction) add(sums.both);
    add(sums.either);
}

void ScoreTally::addIntents(const Example& gold, const Outcome& outcome) {
    addLabel(gold.intent, true, outcome.intentRight);
    if (!outcome.intentRight && !outcome.prediction.intent.empty())
        addLabel(outcome.prediction.intent, false, true);
}

void ScoreTally::addSpans(const Example& gold, const Prediction& prediction) {
    for (const Slot& slot : gold.slots) addLabel(slot.label, true, isFound(slot, prediction.slots));
    for (const Slot& slot : prediction.slots) {
        if (!isExpected(slot, gold.slots)) addLabel(slot.label, false, true);
    }
}

std::optional<Estimate> f1Of(const Bootstrap& sums, std::size_t both, std::size_t either) {
    const std::optional<Estimate> overlap = sums.share(both, either);
    if (!overlap) return std::nullopt;
    const auto f1 = [](double share) { return 2 * share / (1 + share); };
    // Over seeds, the value is the mean of their F1s, and not the F1 of their mean.
    const double value = *sums.value({[=](std::span<const double> each) -> std::optional<double> {
        return each[either] > 0 ? std::optional(f1(each[both] / each[either])) : std::nullopt;
    }});
    return Estimate{value, std::min(value, f1(overlap->low)), std::max(value, f1(overlap->high))};
}

}  // namespace tailscope
