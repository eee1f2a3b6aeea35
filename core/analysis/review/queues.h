#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/triggers.h"
#include "core/analysis/review/out_of_fold.h"

namespace tailscope {

enum class QueueKind : std::uint8_t {
    /// Rows without the symbol that have a trigger, or that a model takes for the symbol.
    Diluting,
    /// Rows of an utterance that has several intents, or several programs in one context, side by
    /// side.
    Conflicts,
    /// Rows whose intent a model finds less likely than another, or whose program does not parse.
    /// An out-of-scope row has no intent to be wrong about.
    LabelErrors,
};

struct QueueRequest {
    QueueKind kind = QueueKind::LabelErrors;
    Symbol symbol;  ///< These two only for `Diluting`.
    Triggers triggers;
    /// Mending the test rows that a model gets wrong, and no others, would flatter that model.
    Split split = Split::Train;
};

struct ReviewItem {
    std::size_t row = 0;
    double logOdds = 0;  ///< Log odds; above 0, the model would change the row.
    OutOfFoldPrediction prediction;
    /// What the row might be instead: the queue's symbol, the other label of a conflict, or the
    /// model's intent.
    Symbol alternative;
    std::vector<Span> triggers;  ///< Where they stand in the text.

    /// What is in doubt about the row's program, in a few words; empty if its intent is in doubt.
    std::string finding;
    std::optional<std::size_t> rival;  ///< A row with the commonest other program of a conflict.

    [[nodiscard]] bool isAboutProgram() const { return !finding.empty(); }
};

/// Most suspicious first. It holds decided rows too; `ReviewedRows` tells which those are.
std::vector<ReviewItem> buildQueue(const OutOfFoldPredictions& outOfFold,
                                   const QueueRequest& request, const Task& task = {});

}  // namespace tailscope
