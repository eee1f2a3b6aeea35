#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/scores.h"

// A confidence is in the intent, or in the whole program; so that is what "right" means here.

namespace tailscope {

bool hasConfidences(const Evaluation& evaluation);

/// The decision is an answer: no decline, and not the out-of-scope label.
bool isAnswered(const Evaluation& evaluation, const Outcome& outcome);

/// The chance that an out-of-scope utterance is less sure than one in scope, with ties as half.
std::optional<Estimate> outOfScopeAuroc(const Evaluations& runs, const RowFilter& filter,
                                        Weighting weighting);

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

/// The best guesses on some rows of a run, sorted once, so that any threshold is tried at once.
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
        SampleSize size;
        double right = 0;
        SampleSize inScope;
        SampleSize outOfScope;
    };

    bool hasOutOfScope_;
    Sums all_;
    Sums missing_;                     ///< No prediction is wrong, and no decline.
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

/// Of the answers that were given. Empty if the confidences are scores that can pass 1.
Reliability reliabilityOf(const Evaluation& evaluation, const RowFilter& filter,
                          Weighting weighting = Weighting::Traffic);

/// "The model is overconfident by 6.1 points; its calibration error is 7.0%."
std::string describe(const Reliability& reliability);

inline constexpr double defaultTargetAccuracy = 0.95;

struct SuggestedThreshold {
    std::optional<double> threshold;
    std::string reason;  ///< How it was chosen, or why none was.
};

/// For the rows of `scored`, from other rows of the same model. Where some of those are out of
/// scope, the threshold that gets the most rows right. Otherwise the lowest at which the answers
/// reach `target`; but where traffic has out-of-scope utterances, only if a target is given.
SuggestedThreshold suggestThreshold(const Evaluation& dev, const Evaluation& scored,
                                    std::optional<double> target = {});

/// Throws InputError unless the data has an out-of-scope label, and the predictions confidences.
void checkThreshold(const Evaluation& evaluation);

}  // namespace tailscope
