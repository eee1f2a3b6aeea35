#pragma once

#include <optional>

#include "core/learn/nlu/methods/method.h"

namespace tailscope {

enum class SlotMask : std::uint8_t {
    OfSegment,  ///< DMG.
    OfToken,    ///< DMG++: the logits are w * h + b, element by element, from w = 0.
};

/// Soft intersection over union along the last dimension. It is taken on probabilities: on logits,
/// as the paper prints it, it can be negative or divide by zero.
Tensor softIou(const Tensor& one, const Tensor& other);

struct Masked {
    Encoding encoding;
    Tensor penalty;  ///< `overlap-weight` * the mean soft IoU over pairs of segments.
};

/// Each segment's learned masks: one on the sentence vector, and one on the token vectors.
class Masks {
public:
    Masks(const MethodContext& context, const Encoder& encoder, SlotMask kind);

    /// For training: draws each row's masks from its segment's, with a straight-through gradient
    /// and no rescaling.
    Masked sample(const Encoding& encoding, const Batch& batch, const Packing& packing,
                  Random& random) const;

    /// For prediction: the mean of the segments' soft masks. Under a linear head that gives the
    /// mean of their logits.
    [[nodiscard]] Encoding soften(const Encoding& encoding) const;

    /// With a seed, `soften` shuffles each mask's units; without, it goes back to the learned ones.
    void shuffle(std::optional<std::uint64_t> seed) { shuffleSeed_ = seed; }

    /// Both are [segment, unit].
    [[nodiscard]] const Tensor& intentLogits() const { return intents_; }
    [[nodiscard]] const Tensor& initialIntentLogits() const { return initialIntents_; }

    /// [segment, token, unit]. The token dimension is 1 if the mask does not depend on the token.
    [[nodiscard]] Tensor slotProbabilities(const Tensor& tokens) const;

private:
    [[nodiscard]] Tensor meanOverSegments(const Tensor& probabilities, std::uint64_t stream) const;

    double overlapWeight_;
    Tensor intents_;
    Tensor initialIntents_;
    Tensor slotBiases_;
    Tensor slotWeights_;
    std::optional<std::uint64_t> shuffleSeed_;
};

}  // namespace tailscope
