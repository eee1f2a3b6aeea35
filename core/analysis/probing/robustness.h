#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"
#include "core/analysis/probing/perturbations.h"
#include "core/analysis/probing/predict_function.h"

namespace tailscope {

/// One row under one perturbation.
struct Trial {
    std::size_t row = 0;
    std::string text;  ///< The perturbed text.
    IntentGuess before;
    IntentGuess after;

    /// The gold label plays no part: a wrong answer that turns right has flipped too.
    [[nodiscard]] bool flipped() const { return before.intent != after.intent; }
};

/// How often one kind of perturbation changes the predicted intent, among the rows that it altered.
struct FlipRate {
    std::int64_t n = 0;  ///< The sum of the counts.
    std::int64_t distinct = 0;
    std::optional<Estimate> share;
    std::vector<std::size_t> flipped;  ///< Positions among the trials, the commonest row first.
};

using FlipRates = std::map<Perturbation, FlipRate>;

/// A model's predictions on some rows, before and after each kind of perturbation.
struct Robustness {
    DatasetPtr dataset;
    Rows rows;
    std::map<Perturbation, std::vector<Trial>> trials;  ///< Only of the rows that were altered.

    [[nodiscard]] FlipRates ratesOn(const RowFilter& filter, Weighting weighting) const;

    /// `Segment::None` holds "all". Segments with no rows are left out.
    [[nodiscard]] std::map<Segment, FlipRates> bySegment(Weighting weighting) const;

    /// By gold intent, those that flip most first. Without the `Original` rows.
    [[nodiscard]] std::vector<std::pair<std::string, FlipRates>> byIntent(
        Weighting weighting) const;
};

Robustness measureRobustness(const Reader& read, DatasetPtr dataset, Rows rows, std::uint64_t seed,
                             const Task& task = {});

}  // namespace tailscope
