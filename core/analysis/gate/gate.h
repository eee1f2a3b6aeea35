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
    std::int64_t n = 0;  ///< These two are the run's, on all such rows.
    Estimate score;
    Difference difference;  ///< From the baseline, on the rows that both predicted.
    std::string failure;    ///< Empty when it passes.

    /// Its only limit is on a drop, and no drop at all could have been told from noise.
    [[nodiscard]] bool isUnjudged() const;

    /// "overall", "tail", "slice short" or "label refund".
    [[nodiscard]] std::string title() const;
};

struct GateResult {
    std::string run;  ///< Titles.
    std::string baseline;
    std::string metric;
    std::optional<Comparison> comparison;
    std::vector<GateCheck> checks;
    std::vector<std::string> notes;
    Leakage leakage;

    [[nodiscard]] std::int64_t failures() const;
};

/// `baseline` may be null if no rule is on a drop. Throws InputError for a rule that cannot be
/// checked, such as one on a label that no row has: a gate must not pass by a slip of the pen. So
/// it does for a baseline that lacks most of the rows, or that has an intent under another name.
GateResult judgeGate(const EvaluationPtr& run, const EvaluationPtr& baseline,
                     const std::vector<GateRule>& rules, const std::vector<Slice>& slices);

/// What the checks on drops could and could not have found, in a sentence or two.
std::vector<std::string> describePower(const GateResult& result);

/// "Failed 2 of 14 checks: tail and label refund."
std::string verdictOf(const GateResult& result);

}  // namespace tailscope
