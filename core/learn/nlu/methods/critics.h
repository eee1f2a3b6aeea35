#pragma once

#include <optional>

#include "core/learn/nlu/methods/method.h"
#include "core/learn/nn/tensor/optimiser.h"

// Minimising the paper's equation 7 jointly lets a critic collapse to a constant, which leaves the
// baseline with a loss that looks converged. So, as in Shen et al. 2018, the critics first ascend
// the gaps between the segments, less 10 times a gradient penalty, on detached features; the
// encoder then descends those gaps.
//
// The critics see each vector scaled to unit length. A distance between raw features grows with
// their scale, and for `tiny` outweighs the task's loss.

namespace tailscope {

/// lambda(p) = 2 / (1 + exp(-10 p)) - 1, for progress p from 0 to 1.
double transportWeight(double progress);

/// The sum, over the batch's pairs of segments, of the distance between their mean `scores`.
Tensor sumOfGaps(const Tensor& scores, const Batch& batch);

/// A linear critic of sentences, and one LSTM layer over tokens. Prediction does not need them.
class Critics {
public:
    Critics(const MethodContext& context, const Encoder& encoder);
    Critics(const Critics&) = delete;
    Critics& operator=(const Critics&) = delete;

    /// Trains the critics on this batch, and returns lambda times their gaps, at the settings'
    /// strength. With one segment in the batch there is no pair, and it does nothing.
    Tensor penalty(const Encoding& encoding, const Batch& batch, const Packing& packing,
                   Step& step);

    /// Their weights and their optimiser's state.
    [[nodiscard]] TensorMap state() const;

private:
    /// `tokens` is by position, sentence and unit; `shares` by position and sentence, and 1 /
    /// length inside a sentence.
    [[nodiscard]] Tensor scoreTokens(const Tensor& tokens, const Tensor& shares) const;
    void ascend(const Encoding& padded, const Tensor& shares, const Batch& batch, Random& random);

    Hyperparameters hyperparameters_;
    Parameters parameters_;
    Tensor sentences_;
    Linear gates_;
    Tensor recurrent_;
    Tensor output_;
    std::optional<Optimiser> optimiser_;
};

}  // namespace tailscope
