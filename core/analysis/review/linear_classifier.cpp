#include "core/analysis/review/linear_classifier.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"

namespace tailscope {
namespace {

// Plain stochastic gradient descent, with a learning rate that decays linearly to 0. Early stopping
// is the only regulariser, and keeps wrong labels from being memorised.
constexpr std::size_t usualEpochs = 3;
constexpr std::size_t minSteps = 20'000;
constexpr std::size_t maxSteps = 400'000;
constexpr float initialRate = 3;
constexpr float biasRateFactor = 0.02F;

/// Labels with a smaller error are not updated, which skips most labels for most rows.
constexpr float minError = 1e-3F;

}  // namespace

void normaliseScores(std::span<float> scores) {
    const float largest = std::ranges::max(scores);
    float sum = 0;
    for (const float score : scores) sum += std::exp(score - largest);
    const float logSum = largest + std::log(sum);
    for (float& score : scores) score -= logSum;
}

LinearClassifier::LinearClassifier(std::size_t features, std::size_t labels,
                                   std::vector<TrainingExample> examples, const Task& task)
    : labels_(labels), weights_(features * labels), biases_(labels) {
    if (examples.empty()) return;
    const std::size_t steps = std::min(
        {std::max(usualEpochs * examples.size(), minSteps), 10 * examples.size(), maxSteps});
    Random random(1);
    std::vector<std::pair<std::size_t, float>> changes;
    for (std::size_t step = 0; step < steps; ++step) {
        const double done = static_cast<double>(step) / static_cast<double>(steps);
        if (step % 4096 == 0) task.advance("Training out-of-fold models", done);
        if (step % examples.size() == 0) random.shuffle(examples);
        const TrainingExample& example = examples[step % examples.size()];

        const std::vector<float> scores = logProbabilities(example.features);
        changes.clear();
        for (std::size_t label = 0; label < labels; ++label) {
            const float error = (label == example.label ? 1.0F : 0.0F) - std::exp(scores[label]);
            if (std::abs(error) > minError)
                changes.emplace_back(label, error * initialRate * (1 - done));
        }
        for (const auto& [label, change] : changes) biases_[label] += biasRateFactor * change;
        for (const Feature feature : example.features) {
            float* weights = &weights_[feature.row * labels];
            for (const auto& [label, change] : changes) weights[label] += feature.weight * change;
        }
    }
}

std::vector<float> LinearClassifier::logProbabilities(std::span<const Feature> features) const {
    std::vector<float> scores = biases_;
    for (const Feature feature : features) {
        const float* weights = &weights_[feature.row * labels_];
#pragma omp simd
        for (std::size_t label = 0; label < labels_; ++label)
            scores[label] += feature.weight * weights[label];
    }
    normaliseScores(scores);
    return scores;
}

}  // namespace tailscope
