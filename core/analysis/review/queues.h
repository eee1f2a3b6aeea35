#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/dilution/triggers.h"
#include "core/base/task.h"

namespace tailscope {

enum class QueueKind : std::uint8_t {
    /// Rows without the symbol that have a trigger, or for which a model predicts the symbol.
    Diluting,
    /// Rows of an utterance that has several intents, or several programs in one context, side by
    /// side.
    Conflicts,
    /// Rows whose intent a model finds less likely than another, or whose program does not parse.
    /// Out-of-scope rows are not checked for a wrong intent.
    LabelErrors,
};

struct QueueRequest {
    QueueKind kind = QueueKind::LabelErrors;
    Symbol symbol;  ///< `symbol` and `triggers` are used only for `Diluting`.
    Triggers triggers;
    /// Train by default: fixing only the test rows that a model gets wrong would inflate its score.
    Split split = Split::Train;
};

/// The prediction for a row by a model that was not trained on it, or on a duplicate of it.
struct OutOfFoldPrediction {
    std::string intent;  ///< The top intent; empty if the data has no intents.
    double confidence = 0;
    double ownConfidence = 0;  ///< The probability of the row's gold intent.
};

struct ReviewItem {
    std::size_t row = 0;
    double logOdds = 0;  ///< Above 0, the model prefers another label for the row.
    OutOfFoldPrediction prediction;
    /// What the row might be instead: the queue's symbol, the other label of a conflict, or the
    /// model's intent.
    Symbol alternative;
    std::vector<Span> triggers;  ///< The spans of the triggers in the text.

    /// What is in doubt about the row's program, in a few words; empty if its intent is in doubt.
    std::string finding;
    std::optional<std::size_t> rival;  ///< A row with the commonest other program of a conflict.

    [[nodiscard]] bool isAboutProgram() const { return !finding.empty(); }
};

inline void rankByOdds(std::vector<ReviewItem>& items) {
    std::ranges::stable_sort(items, std::greater(), &ReviewItem::logOdds);
}

}  // namespace tailscope
