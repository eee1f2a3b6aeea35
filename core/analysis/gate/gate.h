#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/analysis/gate/rules.h"
#include "core/analysis/metrics/comparison.h"

namespace tailscope {

/// One rule on one set of rows.
struct GateCheck {
    GateScope scope = GateScope::Overall;
    std::string name;
    Limit limit;
    std::int64_t n = 0;  ///< `n` and `score` cover all the run's rows in this set.
    Estimate score;
    Difference difference;  ///< From the baseline, on the rows that both predicted.
    std::string failure;    ///< Empty when it passes.

    /// Whether the only limit is on a drop, and too few rows exist for any drop to be significant.
    [[nodiscard]] bool isUnjudged() const;

    /// "overall", "tail", "slice short" or "label refund".
    [[nodiscard]] std::string title() const;
};

struct GateResult {
    std::string run;  ///< The titles of the run and of the baseline.
    std::string baseline;
    std::string metric;
    std::optional<Comparison> comparison;
    std::vector<GateCheck> checks;
    std::vector<std::string> notes;
    Leakage leakage;

    [[nodiscard]] std::int64_t failures() const;
};

/// `baseline` may be null if no rule limits a drop. Throws InputError for a rule that cannot be
/// checked, such as one on a label that no row has, so that a typo cannot make a gate pass. It also
/// throws for a baseline that lacks most of the rows, or that has an intent under another name.
GateResult judgeGate(const EvaluationPtr& run, const EvaluationPtr& baseline,
                     const std::vector<GateRule>& rules, const std::vector<Slice>& slices);

/// The statistical power of the checks on drops, in a sentence or two.
std::vector<std::string> describePower(const GateResult& result);

/// "Failed 2 of 14 checks: tail and label refund."
std::string verdictOf(const GateResult& result);

}  // namespace tailscope
