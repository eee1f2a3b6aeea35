#include "core/analysis/findings/scored_rows.h"

#include <boost/math/special_functions/beta.hpp>

#include "core/analysis/findings/tails.h"
#include "core/base/ranges.h"

namespace tailscope::findings {

ScoredRows::ScoredRows(const FindingsInput& given, const Task& task)
    : input(given),
      run(*given.run),
      dataset(*run.dataset),
      words(run.dataset, {task.stop}),
      all(outcomesWhere(run, inSegment(Segment::None))),
      wrong(errorsAmong(all)),
      diagnoses(run.outcomes.size()),
      hasUnseenValue(run.outcomes.size()),
      isUnfamiliar(run.outcomes.size()) {
    for (const std::size_t at : wrong) diagnoses[at] = diagnose(run, run.outcomes[at]);
    for (const Slice& tail : input.tails) {
        const bool isUnseen =
            run.hasSlots && (tail.tail == oneUnseenTail || tail.tail == severalUnseenTail);
        if (!isUnseen && tail.tail != unfamiliarTail) continue;
        for (const std::size_t at : outcomesWhere(run, inSlice(tail)))
            (isUnseen ? hasUnseenValue : isUnfamiliar)[at] = true;
    }
    for (const std::size_t row : TrainingWordings(dataset).rows)
        trainingRows[dataset.examples[row].intent].push_back(row);
}

Outcomes ScoredRows::errorsAmong(const Outcomes& outcomes) const {
    return where(outcomes, [this](std::size_t at) { return !run.outcomes[at].right; });
}

std::int64_t ScoredRows::trafficOf(const Outcomes& outcomes) const {
    std::int64_t traffic = 0;
    for (const std::size_t at : outcomes) traffic += gold(at).count;
    return traffic;
}

std::int64_t ScoredRows::utterancesIn(const Outcomes& outcomes) const {
    auto utterances =
        transformed(outcomes, [this](std::size_t at) { return run.outcomes[at].utterance; });
    sortUnique(utterances);
    return std::ssize(utterances);
}

double ScoredRows::accuracyOn(const Outcomes& outcomes) const {
    return 1 - static_cast<double>(trafficOf(errorsAmong(outcomes))) /
                   static_cast<double>(trafficOf(outcomes));
}

const Rows& ScoredRows::trainingRowsOf(const std::string& intent) const {
    static const Rows none;
    const auto found = trainingRows.find(intent);
    return found == trainingRows.end() ? none : found->second;
}

std::string ScoredRows::describeCauses(const Outcomes& errors) const {
    const std::vector<CauseShare> causes = causesAmong(run, errors);
    const bool isPlain = causes.size() == 1 && (causes[0].cause == Cause::WrongIntent ||
                                                causes[0].cause == Cause::WrongProgram);
    return isPlain ? "" : "The errors: " + describe(causes) + '.';
}

Symbol ScoredRows::commonestLabel(const Outcomes& outcomes) const {
    std::map<std::string, double> counts;
    for (const std::size_t at : outcomes) {
        if (!run.ofPrograms && !isOutOfScope(at))
            counts[gold(at).intent] += static_cast<double>(gold(at).count);
    }
    if (counts.empty()) return {};
    return {LabelKind::Intent, std::ranges::max_element(counts, {}, [](const auto& each) {
                                   return each.second;
                               })->first};
}

double logBinomialTail(std::int64_t successes, std::int64_t trials, double chance) {
    const auto k = static_cast<double>(successes);
    const auto n = static_cast<double>(trials);
    if (chance >= 1 || k <= chance * n) return 0;
    if (const double tail = boost::math::ibeta(k, n - k + 1, chance); tail > 1e-290)
        return std::log(tail);
    // Past the range of a double, Chernoff's bound still orders the results.
    return k * std::log(chance * n / k) +
           (k < n ? (n - k) * std::log((1 - chance) * n / (n - k)) : 0);
}

}  // namespace tailscope::findings
