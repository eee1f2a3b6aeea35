#include "core/analysis/probing/robustness.h"

#include <algorithm>
#include <fmt/format.h>
#include <set>
#include <unordered_map>

#include "core/analysis/metrics/tally.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

FlipRate rateOf(const DatasetPtr& dataset, const std::vector<Trial>& trials,
                const RowFilter& filter, Weighting weighting) {
    // An unchanged prediction counts as right, so that weights and intervals work as for any score.
    FlipRate rate;
    Evaluation judged{dataset};
    std::unordered_map<std::string, std::size_t> utterances;
    for (std::size_t at = 0; at < trials.size(); ++at) {
        const Example& row = dataset->examples[trials[at].row];
        if (!filter(row)) continue;
        const auto utterance = utterances.try_emplace(normalise(row.text), utterances.size()).first;
        judged.outcomes.push_back({.row = trials[at].row,
                                   .utterance = utterance->second,
                                   .right = !trials[at].flipped()});
        if (trials[at].flipped()) rate.flipped.push_back(at);
    }
    if (judged.outcomes.empty()) return rate;
    std::ranges::stable_sort(rate.flipped, std::greater(), [&](std::size_t at) {
        return dataset->examples[trials[at].row].count;
    });

    constexpr std::size_t altered = 0;
    constexpr std::size_t flipped = 1;
    ScoreTally tally(2);
    tally.visit({std::make_shared<const Evaluation>(std::move(judged))}, filter, weighting,
                [&tally](const Example& /*gold*/, const Outcome& outcome) {
                    tally.add(altered);
                    if (!outcome.right) tally.add(flipped);
                });
    rate.n = tally.n();
    rate.distinct = tally.distinct();
    rate.share = tally.bootstrap(false).share(flipped, altered);
    return rate;
}

double sumOfShares(const FlipRates& rates) {
    double sum = 0;
    for (const auto& [kind, rate] : rates) sum += rate.share ? rate.share->value : 0;
    return sum;
}

}  // namespace

FlipRates Robustness::ratesOn(const RowFilter& filter, Weighting weighting) const {
    FlipRates rates;
    for (const auto& [kind, ofKind] : trials) {
        rates[kind] = rateOf(dataset, ofKind, filter, weighting);
    }
    return rates;
}

std::map<Segment, FlipRates> Robustness::bySegment(Weighting weighting) const {
    std::set<Segment> segments{Segment::None};
    for (const std::size_t row : rows) segments.insert(dataset->examples[row].segment);
    std::map<Segment, FlipRates> all;
    for (const Segment segment : segments) all[segment] = ratesOn(inSegment(segment), weighting);
    return all;
}

std::vector<std::pair<std::string, FlipRates>> Robustness::byIntent(Weighting weighting) const {
    const RowFilter inAll = inSegment(Segment::None);
    std::set<std::string> intents;
    for (const std::size_t row : rows) {
        if (inAll(dataset->examples[row])) intents.insert(dataset->examples[row].intent);
    }
    auto all = transformed(intents, [&](const std::string& intent) {
        const auto hasIt = [&](const Example& row) { return row.intent == intent && inAll(row); };
        return std::pair(intent, ratesOn(hasIt, weighting));
    });
    std::ranges::stable_sort(all, std::greater(),
                             [](const auto& each) { return sumOfShares(each.second); });
    return all;
}

Robustness measureRobustness(const Reader& read, DatasetPtr dataset, Rows rows, std::uint64_t seed,
                             const Task& task) {
    Robustness result{std::move(dataset), std::move(rows)};
    const auto texts = transformed(
        result.rows, [&result](std::size_t row) { return result.dataset->examples[row].text; });

    constexpr double step = 1.0 / (allPerturbations.size() + 1);
    // Predict again, since the stored predictions may come from another fold's model.
    const std::vector<Reading> before = read(texts, task.part(0, step), 1);
    double done = 0;
    for (const Perturbation kind : allPerturbations) {
        std::vector<Trial>& trials = result.trials[kind];
        std::vector<std::string> changed;
        for (std::size_t at = 0; at < texts.size(); ++at) {
            task.throwIfStopped();
            if (const auto text = perturb(texts[at], kind, seed)) {
                trials.push_back({result.rows[at], *text, before[at].intents[0]});
                changed.push_back(*text);
            }
        }
        done += step;
        const std::vector<Reading> after =
            read(changed, task.part(done, done + step, fmt::format("With {}: ", nameOf(kind))), 1);
        for (std::size_t at = 0; at < trials.size(); ++at) trials[at].after = after[at].intents[0];
    }
    return result;
}

}  // namespace tailscope
