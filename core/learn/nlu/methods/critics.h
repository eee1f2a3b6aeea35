#pragma once

#include <optional>

#include "core/learn/nlu/methods/method.h"
#include "core/learn/nn/tensor/optimiser.h"

// Minimising equation 7 of Kumar et al. 2022 jointly lets a critic collapse to a constant: the
// model is then the baseline, with a loss that looks converged. So, as in Shen et al. 2018, the
// critics first maximise the gaps between the segments, minus a gradient penalty (weight 10 by
// default), on detached features. The encoder then minimises those gaps.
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

    /// Trains the critics on this batch, and returns `transport-weight` * lambda * their gaps.
    /// Returns 0 if the batch has only one segment.
    Tensor penalty(const Encoding& encoding, const Batch& batch, const Packing& packing,
                   Step& step);

    /// Their weights and their optimiser's state.
    [[nodiscard]] TensorMap state() const;

private:
    /// `tokens` is [position, sentence, unit]. `shares` is [position, sentence], and holds 1 /
    /// length inside a sentence and 0 in the padding.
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
