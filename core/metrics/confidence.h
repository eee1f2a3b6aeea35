#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/metrics/scores.h"

// A confidence is in the intent, or in the whole program; so that is what "right" means here.
// Intervals are Wilson's, on the effective number of distinct utterances.

namespace tailscope {

bool hasConfidences(const Evaluation& evaluation);

/// It has an answer that is not the out-of-scope label, with a confidence of at least `threshold`.
/// An answer with no confidence counts as sure.
bool isAnswered(const Evaluation& evaluation, const Outcome& outcome, double threshold);

struct AtThreshold {
    double threshold = 0;
    std::int64_t n = 0;  ///< The sums of the counts: of all the rows, and of those answered.
    std::int64_t answeredN = 0;
    std::optional<Estimate> answered;  ///< The share.
    std::optional<Estimate> accuracy;  ///< Of those answered.

    /// With the unanswered rows taken for out of scope; only where the data has that label.
    std::optional<Estimate> overall;
    std::optional<Estimate> inScopeAccuracy;
    std::optional<Estimate> outOfScopeRecall;
    std::optional<Estimate> outOfScopePrecision;
};

/// Some rows of a run, sorted once, so that any threshold is tried at once.
class ThresholdSweep {
public:
    ThresholdSweep(const Evaluation& evaluation, const RowFilter& filter,
                   Weighting weighting = Weighting::Traffic);

    [[nodiscard]] AtThreshold at(double threshold) const;

    /// 0, and one between each two confidences that differ. Rising.
    [[nodiscard]] std::vector<double> thresholds() const;

private:
    struct Sums {
        double n = 0;
        double weight = 0;
        double squares = 0;
        double right = 0;
        double outOfScope = 0;
    };

    bool hasOutOfScope_;
    Sums all_;
    std::vector<double> confidences_;  ///< Of the rows that can be answered, falling.
    std::vector<Sums> before_;         ///< Over the first so many of those.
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
    std::vector<ReliabilityBin> bins;  ///< Those of the ten equal bins that have rows.
    /// Expected calibration error: the weighted mean over the bins of |accuracy - confidence|.
    std::optional<double> error;
    std::optional<double> overconfidence;  ///< Mean confidence less accuracy.
};

Reliability reliabilityOf(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting = Weighting::Traffic);

/// "The model is overconfident by 6.1 points; its calibration error is 7.0%."
std::string describe(const Reliability& reliability);

inline constexpr double defaultTargetAccuracy = 0.95;

struct SuggestedThreshold {
    std::optional<double> threshold;
    std::string reason;  ///< How it was chosen, or why none was.
};

/// From dev rows, never test rows. Where some are out of scope, the threshold that gets the most
/// rows right; otherwise the lowest at which the answers reach `target`.
SuggestedThreshold suggestThreshold(const Evaluation& dev, double target = defaultTargetAccuracy);

/// Turns each answer under the threshold into the out-of-scope label. Throws InputError if there
/// is no such label, or no confidence.
void applyThreshold(std::vector<Prediction>& predictions, double threshold,
                    const std::string& outOfScope);

/// The note on a run to which that was done.
std::string describeThreshold(double threshold, const std::string& outOfScope);

}  // namespace tailscope
