#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

namespace tailscope {

/// `IntentPart` is one of the intents in a set, such as `cancel` in `cancel+refund`.
enum class LabelKind : std::uint8_t { Intent, Slot, Function, IntentPart };

/// Whether some gold label is a set of intents.
bool hasIntentSets(const Evaluation& evaluation);

struct LabelScores {
    std::string label;
    std::int64_t n = 0;         ///< The sum of the counts of the rows whose gold has the label.
    std::int64_t distinct = 0;  ///< The distinct utterances among those rows.
    std::optional<Estimate> recall;
    std::optional<Estimate> precision;
    std::optional<Estimate> f1;
    std::vector<std::size_t> outcomes;  ///< The first run's outcomes with it as gold or predicted.
};

/// Every label of that kind in the gold or the predictions, lowest F1 first. A function counts as
/// found only in a program that is an exact match, so its recall is the exact match on its turns.
std::vector<LabelScores> scoreLabels(const Evaluations& runs, LabelKind kind,
                                     const RowFilter& filter,
                                     Weighting weighting = Weighting::Traffic);

/// Scores one label. If neither the gold nor the predictions have it, its scores are absent.
LabelScores scoreLabel(const Evaluations& runs, LabelKind kind, const std::string& label,
                       const RowFilter& filter);

/// A label's F1 in `b` minus its F1 in `a`. Both must cover the same rows, as `pairUp` ensures.
std::optional<Estimate> changeInF1(const Evaluations& a, const Evaluations& b, LabelKind kind,
                                   const std::string& label, const RowFilter& filter);

struct ConfusionCell {
    std::size_t gold = 0;  ///< Positions in `Confusion::labels`.
    std::size_t predicted = 0;
    double weight = 0;
    std::vector<std::size_t> outcomes;
};

struct Confusion {
    std::vector<std::string> labels;   ///< Sorted; a missing prediction is "(no answer)".
    std::vector<ConfusionCell> cells;  ///< Those that are not empty, by gold and then predicted.
};

/// The weights are means over the seeds. A cell lists an outcome if any seed gave that answer.
Confusion intentConfusion(const Evaluations& seeds, const RowFilter& filter,
                          Weighting weighting = Weighting::Traffic);
Confusion intentConfusion(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting = Weighting::Traffic);

}  // namespace tailscope
