#pragma once

// What the sources of findings share.

#include <map>

#include "core/analysis/dilution/triggers.h"
#include "core/analysis/findings/findings.h"

namespace tailscope::findings {

using Outcomes = std::vector<std::size_t>;

/// A run's outcomes in "all", with what the sources need to know of each.
struct ScoredRows {
    const FindingsInput& input;
    const Evaluation& run;
    const Dataset& dataset;
    WordIndex words;
    Outcomes all;
    Outcomes wrong;
    // By position among the run's outcomes.
    std::vector<Diagnosis> diagnoses;
    std::vector<bool> hasUnseenValue;
    std::vector<bool> isUnfamiliar;
    /// One training row for each wording of each intent.
    std::map<std::string, Rows> trainingRows;

    ScoredRows(const FindingsInput& given, const Task& task);

    [[nodiscard]] const Example& gold(std::size_t at) const { return run.gold(run.outcomes[at]); }
    [[nodiscard]] bool isOutOfScope(std::size_t at) const {
        return !run.ofPrograms && gold(at).intent == dataset.traits.outOfScope;
    }
    [[nodiscard]] bool hasCause(std::size_t at, Cause cause) const {
        return !run.outcomes[at].right && diagnoses[at].cause == cause;
    }
    [[nodiscard]] Outcomes errorsAmong(const Outcomes& outcomes) const;
    /// The sum of the counts.
    [[nodiscard]] std::int64_t trafficOf(const Outcomes& outcomes) const;
    [[nodiscard]] std::int64_t utterancesIn(const Outcomes& outcomes) const;
    [[nodiscard]] double accuracyOn(const Outcomes& outcomes) const;
    [[nodiscard]] const Rows& trainingRowsOf(const std::string& intent) const;
    /// A sentence on the causes of these errors; empty if all have the one plain cause.
    [[nodiscard]] std::string describeCauses(const Outcomes& errors) const;
    /// The in-scope intent that most of these outcomes have; nameless if there is none.
    [[nodiscard]] Symbol commonestLabel(const Outcomes& outcomes) const;
};

inline Outcomes where(Outcomes outcomes, const std::function<bool(std::size_t)>& keeps) {
    std::erase_if(outcomes, std::not_fn(keeps));
    return outcomes;
}

/// A finding before it is ranked.
struct Claim {
    Finding finding;
    /// The share of `finding.wrong` that acting would remove: the excess over what is usual.
    double excess = 1;
};

/// The natural log of the chance of `successes` or more in `trials`.
double logBinomialTail(std::int64_t successes, std::int64_t trials, double chance);

/// Weak slices and confused pairs that survive a correction for the whole search.
std::vector<Claim> searchSlicesAndPairs(const ScoredRows& rows, const Task& task);

/// Say why a group that the search found is weak, and what to do. They fill in the finding's words.
void explainPair(const ScoredRows& rows, const std::string& first, const std::string& second,
                 Finding& finding, const Task& task);
void explainSlice(const ScoredRows& rows, Finding& finding, const Task& task);

/// The causes that need no search: labels, scope, unseen values, slots, the tails and the data's
/// health.
std::vector<Claim> knownCauses(const ScoredRows& rows, const Task& task);

}  // namespace tailscope::findings
