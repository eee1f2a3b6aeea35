// The search for weak slices and confused pairs.
//
// A trial is a distinct utterance. A slice's errors are tested against the error rates of its rows'
// strata (out of scope, unseen values, unfamiliar), so that it is reported only for what those do
// not explain. A pair's confusions are tested against how often each of the two is the wrong answer
// to anything. Both tests are binomial, with Bonferroni's correction over every candidate.
//
// The most significant candidate is reported and its rows are set aside. The rest are then tested
// again, so that one set of rows gives one finding.

#include "core/analysis/findings/scored_rows.h"
#include "core/analysis/findings/slice_candidates.h"
#include "core/base/ranges.h"

namespace tailscope::findings {
namespace {

// Together they stay under 5%.
constexpr double sliceLevel = 0.03;
constexpr double pairLevel = 0.015;
constexpr std::size_t mostReported = 10;
constexpr std::int64_t fewestErrors = 4;
/// A smaller excess of errors is not worth a reader's time, however certain it is.
constexpr double leastExcess = 0.25;

struct Evidence {
    double logChance = 0;
    double excess = 0;
};

struct Pair {
    std::string first;
    std::string second;
    Outcomes confusions;
    double chance =
        0;  ///< That an error on either is a confusion with the other, if errors are random.
};

class Search {
public:
    Search(const ScoredRows& rows, const Task& task)
        : rows_(rows), task_(task), trialOf_(rows.run.outcomes.size()) {
        std::map<std::pair<std::size_t, bool>, std::size_t> numbers;
        for (const std::size_t at : rows.all) {
            const Outcome& outcome = rows.run.outcomes[at];
            const auto [entry, isNew] =
                numbers.try_emplace({outcome.utterance, outcome.right}, trials_.size());
            trialOf_[at] = entry->second;
            if (!isNew) continue;
            const int stratum = (rows.hasUnseenValue[at] ? 1 : 0) + (rows.isUnfamiliar[at] ? 2 : 0);
            trials_.push_back({rows.isOutOfScope(at) ? 4 : stratum, !outcome.right});
        }
        findPairs();
    }

    std::vector<Claim> run() {
        std::vector<SliceCandidate> slices = sliceCandidates(rows_, task_);
        const double sliceLimit =
            std::log(sliceLevel / static_cast<double>(std::max<std::size_t>(1, slices.size())));
        const auto intents = static_cast<double>(errorsOf_.size());
        const double pairLimit = std::log(pairLevel / std::max(1.0, intents * (intents - 1) / 2));
        std::vector<Claim> claims;
        while (claims.size() < mostReported) {
            task_.throwIfStopped();
            measureRates();
            const auto slice = strongest(slices, sliceLimit);
            auto pair = strongest(pairs_, pairLimit);
            if (slice == slices.end() && pair == pairs_.end()) break;
            if (slice != slices.end() &&
                (pair == pairs_.end() || test(*slice).logChance < test(*pair).logChance))
                pair = std::ranges::find_if(
                    pairs_, [&](const Pair& each) { return isMostOf(each, *slice); });
            claims.push_back(pair != pairs_.end() ? claimOf(*pair) : claimOf(*slice));
            const Finding& found = claims.back().finding;
            for (const std::size_t at : pair != pairs_.end() ? found.wrong : found.outcomes)
                trials_[trialOf_[at]].isOpen = false;
        }
        return claims;
    }

private:
    struct Trial {
        int stratum = 0;
        bool isWrong = false;
        bool isOpen = true;
    };

    /// Drops the candidates that are not significant, and returns the best of the rest.
    template <typename Candidate>
    std::vector<Candidate>::iterator strongest(std::vector<Candidate>& candidates,
                                               double limit) const {
        std::erase_if(candidates, [&](const Candidate& each) {
            const Evidence evidence = test(each);
            return evidence.logChance > limit || evidence.excess < leastExcess;
        });
        const auto chances =
            transformed(candidates, [this](const Candidate& each) { return test(each).logChance; });
        return candidates.begin() + (std::ranges::min_element(chances) - chances.begin());
    }

    [[nodiscard]] std::vector<std::size_t> openTrials(const Outcomes& outcomes) const {
        auto trials = transformed(outcomes, [this](std::size_t at) { return trialOf_[at]; });
        std::erase_if(trials, [this](std::size_t trial) { return !trials_[trial].isOpen; });
        if (trials_.size() < rows_.all.size()) sortUnique(trials);
        return trials;
    }

    void measureRates() {
        sizes_ = errors_ = {};
        for (const Trial& trial : trials_) {
            sizes_.at(trial.stratum) += trial.isOpen ? 1 : 0;
            errors_.at(trial.stratum) += trial.isOpen && trial.isWrong ? 1 : 0;
        }
    }

    [[nodiscard]] Evidence test(const SliceCandidate& slice) const {
        std::array<double, 5> sizes{};
        std::array<double, 5> errors{};
        const std::vector<std::size_t> trials = openTrials(slice.outcomes);
        std::int64_t wrong = 0;
        for (const std::size_t each : trials) {
            const Trial& trial = trials_[each];
            ++sizes.at(trial.stratum);
            errors.at(trial.stratum) += trial.isWrong ? 1 : 0;
            wrong += trial.isWrong ? 1 : 0;
        }
        if (wrong < fewestErrors) return {};
        // The test takes the strata's rates with the slice, which is conservative, and the excess
        // takes them without it.
        double expected = 0;
        double usual = 0;
        for (std::size_t at = 0; at < sizes.size(); ++at) {
            expected += sizes.at(at) * errors_.at(at) / std::max(1.0, sizes_.at(at));
            usual += sizes.at(at) * (errors_.at(at) - errors.at(at)) /
                     std::max(1.0, sizes_.at(at) - sizes.at(at));
        }
        return {logBinomialTail(wrong, std::ssize(trials),
                                expected / static_cast<double>(trials.size())),
                1 - usual / static_cast<double>(wrong)};
    }

    [[nodiscard]] Evidence test(const Pair& pair) const {
        const std::int64_t confusions = std::ssize(openTrials(pair.confusions));
        if (confusions < fewestErrors) return {};
        const std::int64_t errors = std::ssize(openTrials(errorsOf_.at(pair.first))) +
                                    std::ssize(openTrials(errorsOf_.at(pair.second)));
        return {logBinomialTail(confusions, errors, pair.chance), 1};
    }

    void findPairs() {
        if (rows_.run.ofPrograms) return;
        std::map<std::string, double> goldCounts;
        std::map<std::string, double> answerCounts;
        std::map<std::pair<std::string, std::string>, Outcomes> cells;
        double errors = 0;
        for (const std::size_t at : rows_.all) {
            if (rows_.isOutOfScope(at)) continue;
            const std::string& gold = rows_.gold(at).intent;
            ++goldCounts[gold];
            Outcomes& own = errorsOf_[gold];
            if (!rows_.hasCause(at, Cause::WrongIntent)) continue;
            const std::string& answer = rows_.run.outcomes[at].prediction.label();
            own.push_back(at);
            ++errors;
            ++answerCounts[answer];
            errorsOf_[answer];
            cells[std::minmax(gold, answer)].push_back(at);
        }
        double inScope = 0;
        for (const auto& [intent, count] : goldCounts) inScope += count;
        for (auto& [names, confusions] : cells) {
            const auto& [first, second] = names;
            const auto size = [this](const std::string& intent) {
                return static_cast<double>(errorsOf_[intent].size());
            };
            // Random wrong answers may be uniform, follow the gold labels, or favour a few intents.
            const auto chanceOf = [&](const std::string& gold, const std::string& answer) {
                const auto own = static_cast<double>(std::ranges::count_if(
                    confusions, [&](std::size_t at) { return rows_.gold(at).intent == gold; }));
                return std::max(
                    {1 / static_cast<double>(errorsOf_.size() - 1),
                     goldCounts[answer] / std::max(1.0, inScope - goldCounts[gold]),
                     (answerCounts[answer] - own) / (errors - size(gold) - size(answer) + 5)});
            };
            const double chance =
                (size(first) * chanceOf(first, second) + size(second) * chanceOf(second, first)) /
                (size(first) + size(second));
            pairs_.push_back({first, second, std::move(confusions), chance});
        }
    }

    /// Whether the pair's confusions and the slice's errors are much the same rows.
    [[nodiscard]] bool isMostOf(const Pair& pair, const SliceCandidate& slice) const {
        const auto shared = std::ranges::count_if(pair.confusions, [&slice](std::size_t at) {
            return std::ranges::binary_search(slice.outcomes, at);
        });
        return 10 * shared >= 6 * std::ssize(openTrials(rows_.errorsAmong(slice.outcomes))) &&
               10 * shared >= 4 * std::ssize(pair.confusions);
    }

    [[nodiscard]] Claim claimOf(const Pair& pair) const {
        Finding finding{.outcomes = where(rows_.all,
                                          [&](std::size_t at) {
                                              return rows_.gold(at).intent == pair.first ||
                                                     rows_.gold(at).intent == pair.second;
                                          }),
                        .wrong = pair.confusions};
        explainPair(rows_, pair.first, pair.second, finding, task_);
        return {std::move(finding)};
    }

    [[nodiscard]] Claim claimOf(const SliceCandidate& candidate) const {
        Finding finding{.outcomes = candidate.outcomes,
                        .wrong = rows_.errorsAmong(candidate.outcomes),
                        .slice = candidate.slice};
        explainSlice(rows_, finding, task_);
        return {std::move(finding), test(candidate).excess};
    }

    const ScoredRows& rows_;
    const Task& task_;
    std::vector<Trial> trials_;
    std::vector<std::size_t> trialOf_;
    std::array<double, 5> sizes_{};  ///< Of each stratum's open trials.
    std::array<double, 5> errors_{};
    std::map<std::string, Outcomes> errorsOf_;  ///< By gold intent, those with a wrong intent.
    std::vector<Pair> pairs_;
};

}  // namespace

std::vector<Claim> searchSlicesAndPairs(const ScoredRows& rows, const Task& task) {
    return Search(rows, task).run();
}

}  // namespace tailscope::findings
