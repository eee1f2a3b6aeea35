#pragma once

#include <span>
#include <vector>

#include "core/base/task.h"
#include "core/text/ngrams.h"

namespace tailscope {

/// Applies log-softmax in place.
void normaliseScores(std::span<float> scores);

/// Softmax regression on sparse features. A review queue trains five of these while the reviewer
/// waits; one scores within a point or two of the `tiny` encoder in a tenth of its time.
class LinearClassifier {
public:
    struct TrainingExample {
        std::span<const Feature> features;
        std::size_t label = 0;
    };

    /// Trains the model, deterministically.
    LinearClassifier(std::size_t features, std::size_t labels,
                     std::vector<TrainingExample> examples, const Task& task);

    /// One for each label.
    [[nodiscard]] std::vector<float> logProbabilities(std::span<const Feature> features) const;

private:
    std::size_t labels_;
    std::vector<float> weights_;  ///< By feature, then label.
    std::vector<float> biases_;
};

}  // namespace tailscope
