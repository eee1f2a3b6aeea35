#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/dilution/symbol.h"
#include "core/analysis/dilution/triggers.h"

namespace tailscope {

/// How well a symbol's best triggers predict it, over the distinct rows of the full training set.
struct AuditEntry {
    Symbol symbol;
    std::int64_t examples = 0;  ///< The sum of its training rows' counts.
    std::int64_t distinct = 0;
    Triggers triggers;               ///< Suggested; up to three.
    std::optional<double> strength;  ///< Strength, coverage and F1 are absent without a trigger.
    std::optional<double> coverage;
    std::optional<double> f1;
    std::int64_t diluting = 0;
    std::string rival;  ///< The intent with the most diluting rows.

    /// False does not mean that the symbol is undiluted, only that no word marks it.
    [[nodiscard]] bool hasUsefulTrigger() const { return coverage.value_or(0) >= 1.0 / 3; }
};

/// Every intent and slot type of the training rows, lowest F1 first, and those with no useful
/// trigger last.
std::vector<AuditEntry> audit(const WordIndex& words, const Task& task = {});

/// The audit's triggers for one symbol.
Triggers suggestTriggers(const WordIndex& words, const Symbol& symbol);

}  // namespace tailscope
