#pragma once

// One ranked answer to "where does the model fail, why, and what should I do?"

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/findings/causes.h"
#include "core/analysis/findings/text_index.h"
#include "core/analysis/metrics/difference.h"
#include "core/data/slice.h"

namespace tailscope {

/// The next step that a finding calls for.
struct NextStep {
    enum class Kind : std::uint8_t {
        AddExamples,   ///< Of `symbol`.
        ReviewSymbol,  ///< The training rows that could be taken for `symbol`.
        ReviewLabels,
        ReviewConflicts,
        Merge,  ///< `symbol` into `other`.
        Threshold,
        Fix,  ///< The recommended remedy for `symbol`.
        Health,
        Programs,
    };

    Kind kind = Kind::AddExamples;
    Symbol symbol;
    std::string other;

    /// "Add examples of refund".
    [[nodiscard]] std::string title() const;
};

struct Finding {
    /// slice, pair, tail, unfamiliar, unseen_values, slots, dilution, out_of_scope, labels, health
    /// or programs.
    std::string kind;
    std::string key;     ///< The same in another run's finding of the same thing.
    std::string title;   ///< One sentence.
    std::string detail;  ///< The evidence; may be empty.
    NextStep next;

    std::vector<std::size_t> outcomes;  ///< The whole group, right or wrong.
    std::vector<std::size_t> wrong;     ///< Those of its errors that it is about, the worst first.
    /// How many of those acting would remove, by traffic. No error counts towards two findings.
    std::int64_t errors = 0;
    double share = 0;  ///< Of all the run's errors.

    /// Tells its kind of error in any run. Empty if it is about all errors.
    std::function<bool(const Example& gold, const Outcome&)> isError;

    std::optional<Slice> slice;  ///< Its rows, if they can be saved as one.
    Rows trainingRows;           ///< The training rows that are involved, if any.

    /// Three of `wrong` with different texts, and with different causes where it has them.
    [[nodiscard]] std::vector<std::size_t> examples(const Evaluation& run) const;
};

struct Findings {
    EvaluationPtr run;
    std::int64_t errors = 0;
    std::vector<Finding> all;  ///< The most errors first.
    std::vector<CauseShare> causes;
    std::vector<std::string> notes;  ///< What could not be looked for, or why there is no finding.
};

struct FindingsInput {
    EvaluationPtr run;
    const TextIndex& index;
    std::vector<Slice> tails;  ///< From `cutTails`.
    bool canRetrain = false;   ///< Tailscope trained the run, so it can try a remedy.
};

Findings findFaults(const FindingsInput& input, const Task& task = {});

/// How the run does, beside the trivial baseline: a few sentences with no jargon. `rows` is what it
/// was scored on, such as "the test set".
std::string summarise(const Findings& findings, const std::string& rows);

/// What became of one of an earlier run's findings.
struct FollowUp {
    Finding finding;    ///< Its outcomes are the earlier run's.
    Difference change;  ///< On its rows.
    /// "gone", "smaller", "still there" or "worse".
    std::string status;
};

std::vector<FollowUp> followUp(const Findings& earlier, const Findings& now);

}  // namespace tailscope
