#include "core/learn/few_shot/calibration.h"

#include <numeric>

#include "core/base/ranges.h"

namespace tailscope {
namespace {

constexpr double usualScore = 0.25;
/// The share of held-out intents' examples that the default threshold declines. Real traffic scores
/// lower than held-out training phrases if it is in scope, but about the same if it is not. So a
/// rule on the second kind alone carries over, and the most accurate threshold for both does not.
/// With n-grams alone, in-scope traffic scores lower still.
constexpr double declinedByGrams = 0.7;
constexpr double declinedByEmbeddings = 0.8;
/// With few intents or very similar ones, held-out intents are unlike out-of-scope traffic. So the
/// threshold stays between these scores.
constexpr double lowestCut = 0.18;
constexpr double highestCut = 0.4;
/// Labelled out-of-scope rows pull down the scores of the traffic near them, in scope or not. The
/// cut falls with their number, by up to this share.
constexpr double fallOfCut = 0.15;
constexpr double rowsForHalfTheFall = 20;

double sigmoid(double logit) {
    return 1 / (1 + std::exp(-logit));
}

double logRatio(float score) {
    return std::log((0.01 + std::max(score, 0.0F)) / usualScore);
}

struct Observation {
    double logRatio = 0;
    bool isRight = false;
    double weight = 1;
};

/// Logistic regression by Newton's method. The defaults act as a Gaussian prior, for little data.
void regress(const std::vector<Observation>& observations, Calibration& fitted) {
    constexpr double slopePrecision = 1;
    constexpr double shiftPrecision = 0.5;
    const Calibration prior;
    for (int round = 0; round < 30; ++round) {
        double ofSlope = slopePrecision * (fitted.slope - prior.slope);
        double ofShift = shiftPrecision * (fitted.shift - prior.shift);
        double slopeCurvature = slopePrecision;
        double shiftCurvature = shiftPrecision;
        double mixed = 0;
        for (const auto& [x, isRight, weight] : observations) {
            const double chance = sigmoid(fitted.slope * x + fitted.shift);
            const double error = weight * (chance - (isRight ? 1 : 0));
            const double variance = weight * chance * (1 - chance);
            ofSlope += error * x;
            ofShift += error;
            slopeCurvature += variance * x * x;
            mixed += variance * x;
            shiftCurvature += variance;
        }
        const double determinant = slopeCurvature * shiftCurvature - mixed * mixed;
        const double slopeStep = (shiftCurvature * ofSlope - mixed * ofShift) / determinant;
        // The slope stays at 1 or more, so that the confidence always falls with distance.
        const double slope = std::max(1.0, fitted.slope - std::clamp(slopeStep, -0.5, 0.5));
        fitted.shift -=
            std::clamp((ofShift + mixed * (slope - fitted.slope)) / shiftCurvature, -0.5, 0.5);
        fitted.slope = slope;
    }
}

}  // namespace

Calibration Calibration::fit(const KernelClassifier::HeldOut& heldOut,
                             const LabelledTexts& examples, const std::string& outOfScope,
                             bool hasEmbeddings) {
    // Held-out intents stand in for out-of-scope traffic, of which such a bot has more.
    const double strangerWeight = outOfScope.empty() ? 0.02 : 0.15;
    const std::int64_t rejected = examples.labelNamed(outOfScope);
    Indices sizes(examples.labelCount());
    for (std::int64_t at = 0; at < examples.fromRows; ++at) ++sizes[examples.labels[at]];

    const TopScores withoutExample = heldOut.examples.demoting(rejected);
    const TopScores withoutLabel = heldOut.labels.demoting(rejected);
    std::vector<Observation> observations;
    std::vector<double> strangers;
    for (std::int64_t at = 0; at < examples.fromRows; ++at) {
        const std::int64_t label = examples.labels[at];
        // Without its only example, a label says nothing about the model that has it.
        if (sizes[label] == 1) continue;
        const float best = withoutExample.scoresOf(at)[0];
        observations.push_back(
            {logRatio(best), best > 1e-3F && withoutExample.labelsOf(at)[0] == label});
        if (label == rejected) continue;
        strangers.push_back(logRatio(withoutLabel.scoresOf(at)[0]));
        observations.push_back({strangers.back(), false, strangerWeight});
    }
    // Few intents are often guessed rightly by luck, but a text that is like no example is a
    // stranger.
    observations.push_back({logRatio(0), false, 5 + static_cast<double>(strangers.size())});
    Calibration fitted;
    regress(observations, fitted);

    std::ranges::sort(strangers);
    const double declinedShare = hasEmbeddings ? declinedByEmbeddings : declinedByGrams;
    const auto place =
        static_cast<std::size_t>(declinedShare * static_cast<double>(strangers.size()));
    const double labelled = rejected < 0 ? 0 : static_cast<double>(sizes[rejected]);
    const double usualCut = strangers.empty() ? 0 : usualScore * std::exp(strangers[place]);
    fitted.cut =
        std::max(lowestCut, std::min(usualCut, highestCut) *
                                (1 - fallOfCut * labelled / (labelled + rowsForHalfTheFall)));
    const double logit = fitted.slope * std::log(fitted.cut / usualScore) + fitted.shift;
    fitted.threshold = std::min(0.99, std::round(100 * sigmoid(logit)) / 100);
    return fitted;
}

std::vector<double> Calibration::confidences(std::span<const float> scores) const {
    std::vector<double> all = transformed(
        scores, [this](float score) { return sigmoid(slope * logRatio(score) + shift); });
    const double rivals = std::reduce(all.begin() + 1, all.end());
    // The best guess is the one that was calibrated, so only its rivals are scaled down.
    if (const double room = 1 - all[0]; rivals > room) {
        for (double& rival : std::span(all).subspan(1)) rival *= room / rivals;
    }
    return all;
}

double Calibration::logOdds(float score, float rival) const {
    constexpr double noise = 0.05;  // Smaller scores say little about a label.
    return slope * std::log((std::max(score, 0.0F) + noise) / (std::max(rival, 0.0F) + noise));
}

}  // namespace tailscope
