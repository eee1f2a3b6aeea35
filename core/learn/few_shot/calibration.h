#pragma once

#include "core/learn/few_shot/classifier.h"
#include "core/learn/few_shot/examples.h"

namespace tailscope {

/// Turns the few-shot learner's scores into the probability that a guess is right:
///
///     confidence = sigmoid(slope * log(score / 0.25) + shift)
///
/// So the confidence falls with the distance from the training examples, however few the labels
/// are. Using the margin over the runner-up as well costs up to 3 points of out-of-scope AUROC.
struct Calibration {
    double slope = 3;
    double shift = 0.5;
    /// The confidence below which most examples of a held-out intent fall.
    double threshold = 0.5;
    double cut = 0;  ///< The score that has that confidence. It is not saved.

    /// `outOfScope` is the data's label for that, or empty.
    static Calibration fit(const KernelClassifier::HeldOut& heldOut, const LabelledTexts& examples,
                           const std::string& outOfScope, bool hasEmbeddings);

    /// From a text's scores, best first. They keep that order, and sum to at most 1.
    [[nodiscard]] std::vector<double> confidences(std::span<const float> scores) const;
    /// The log odds of a label with the first score against one with the second.
    [[nodiscard]] double logOdds(float score, float rival) const;
};

}  // namespace tailscope
