#pragma once

#include <optional>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/dilution/triggers.h"
#include "core/analysis/metrics/labels.h"

namespace tailscope {

/// Runs' scores on a symbol and on the other rows, since over-predicting it would raise its recall.
struct SymbolScores {
    LabelScores symbol;  ///< Over spans, for a slot type.

    /// Intent accuracy for an intent, and semantic accuracy for a slot type: on all the rows, and
    /// on the competing ones, which have a trigger and not the symbol.
    std::optional<Estimate> overall;
    std::optional<Estimate> competing;
    std::int64_t overallN = 0;
    std::int64_t competingN = 0;
    std::vector<std::size_t> competingOutcomes;  ///< Of the first run.
};

SymbolScores scoreSymbol(const Evaluations& runs, const Symbol& symbol, const Triggers& triggers);

}  // namespace tailscope
