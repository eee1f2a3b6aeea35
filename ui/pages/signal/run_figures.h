#pragma once

#include <memory>
#include <string>

#include "core/analysis/dilution/symbol_scores.h"
#include "ui/charts/chart.h"

namespace tailscope::ui {

class Shell;

/// A parser's scores for one function, on the full data set.
struct RunOnSymbol {
    std::string title;
    EvaluationPtr evaluation;
    Symbol symbol;
    SymbolScores scores;
};

using RunOnSymbolPtr = std::shared_ptr<const RunOnSymbol>;

/// Exact match on the turns with the function, on the competing ones, and on all.
Chart runChart(Shell& shell, const RunOnSymbolPtr& run);

}  // namespace tailscope::ui
