#pragma once

#include <optional>
#include <vector>

#include "core/metrics/evaluation.h"

namespace tailscope {

struct Matching {
    std::vector<Prediction> predictions;  ///< One for each gold row, `missing` if it found none.
    std::int64_t missing = 0;
    std::int64_t unused = 0;  ///< Answers that belong to none of the rows.
};

/// Pairs another model's answers with gold rows: by id, else by normalised text and order. A text
/// that is answered less often than it occurs keeps its last answer. Spans move to the gold text,
/// whose spacing may differ. `confidences` is empty, or has one for each answer.
Matching matchPredictions(const Dataset& dataset, const Rows& rows,
                          const std::vector<Example>& answers,
                          const std::vector<std::optional<double>>& confidences = {});

}  // namespace tailscope
