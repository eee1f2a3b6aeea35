#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

// A confidence refers to the intent, or to the whole program, so "right" here ignores slots.

namespace tailscope {

bool hasConfidences(const Evaluation& evaluation);

/// Whether the model answered: it neither declined nor predicted the out-of-scope label.
bool isAnswered(const Evaluation& evaluation, const Outcome& outcome);

/// The probability that an out-of-scope utterance has a lower confidence than an in-scope one. Ties
/// count as half.
std::optional<Estimate> outOfScopeAuroc(const Evaluations& runs, const RowFilter& filter,
                                        Weighting weighting);

struct AtThreshold {
    double threshold = 0;
    std::int64_t n = 0;  ///< The sums of the counts: of all the rows, and of those answered.
    std::int64_t answeredN = 0;
    std::optional<Estimate> answered;  ///< The share of rows that are answered.
    std::optional<Estimate> accuracy;  ///< Among the answered rows.

    /// These count unanswered rows as predicted out of scope. Set only if the data has that label.
    std::optional<Estimate> overall;
    std::optional<Estimate> inScopeAccuracy;
    std::optional<Estimate> outOfScopeRecall;
    std::optional<Estimate> outOfScopePrecision;
};

/// A run's best guesses, sorted by confidence once, so that any threshold can be tried quickly.
class ThresholdSweep {
public:
    ThresholdSweep(const Evaluation& evaluation, const RowFilter& filter,
                   Weighting weighting = Weighting::Traffic);

    [[nodiscard]] AtThreshold at(double threshold) const;

    /// The candidate thresholds, ascending: 0, and one between each pair of distinct confidences.
    [[nodiscard]] std::vector<double> thresholds() const;

    /// For each out-of-scope recall of 0, 1, ... 100%, the lowest threshold that reaches it. Empty
    /// unless some rows are in scope and some are not.
    [[nodiscard]] std::vector<AtThreshold> scopeCurve() const;

private:
    struct Sums {
        double n = 0;
        SampleSize size;
        double right = 0;
        SampleSize inScope;
        SampleSize outOfScope;
    };

    bool hasOutOfScope_;
    Sums all_;
    Sums missing_;                     ///< Missing predictions count as wrong, not declined.
    std::vector<double> confidences_;  ///< Descending; only rows that can be answered.
    std::vector<Sums> before_;         ///< Prefix sums: entry i covers the first i of those.
};

struct ReliabilityBin {
    double from = 0;
    double to = 0;
    std::int64_t n = 0;
    double confidence = 0;  ///< The mean.
    Estimate accuracy;
    std::vector<std::size_t> outcomes;
};

struct Reliability {
    std::vector<ReliabilityBin> bins;  ///< The non-empty ones among ten equal-width bins.
    /// Expected calibration error: the weighted mean over the bins of |accuracy - confidence|.
    std::optional<double> error;
    std::optional<double> overconfidence;  ///< Mean confidence minus accuracy.
};

/// Covers only answered rows. Empty if any confidence exceeds 1, and so is not a probability.
Reliability reliabilityOf(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting = Weighting::Traffic);

/// "The model is overconfident by 6.1 points; its calibration error is 7.0%."
std::string describe(const Reliability& reliability);

inline constexpr double defaultTargetAccuracy = 0.95;

struct SuggestedThreshold {
    std::optional<double> threshold;
    std::string reason;  ///< How it was chosen, or why none was.
};

/// Chooses a threshold for `scored` on `dev`, which holds the same model's predictions on other
/// rows. If some dev rows are out of scope, it maximises accuracy. Otherwise it is the lowest
/// threshold at which the answers reach `target` accuracy; if the data set has an out-of-scope
/// label, `target` must then be given.
SuggestedThreshold suggestThreshold(const Evaluation& dev, const Evaluation& scored,
                                    std::optional<double> target = {});

/// Throws InputError unless the data has an out-of-scope label, and the predictions confidences.
void checkThreshold(const Evaluation& evaluation);

}  // namespace tailscope
