#pragma once

#include "core/analysis/metrics/curve.h"
#include "core/learn/few_shot/classifier.h"
#include "core/learn/few_shot/examples.h"

namespace tailscope {

/// Accuracy on held-out examples against the number of examples that are learned from.
class LearningCurve {
public:
    /// Both must outlive this.
    LearningCurve(const LabelledTexts& examples, const TextFeatures& features);

    /// Ascending, and without the size of the whole.
    [[nodiscard]] Indices sizes() const;
    /// Fits a classifier to that many examples.
    [[nodiscard]] CurvePoint at(std::int64_t size, const Task& task) const;
    /// From the held-out scores of a classifier of all the examples.
    [[nodiscard]] CurvePoint atEnd(const TopScores& heldOut) const;

private:
    [[nodiscard]] CurvePoint pointOf(std::int64_t size, std::int64_t right) const;

    const LabelledTexts& examples_;
    const TextFeatures& features_;
    Indices order_;   ///< Each intent's first example, then each one's second, and so on.
    Indices scored_;  ///< Evenly spaced positions in `order_`.
};

}  // namespace tailscope
