#include "core/learn/nlu/methods/masks.h"

#include <numeric>

namespace tailscope {
namespace {

/// The first dimension of `probabilities` is the segment.
Tensor meanOverlap(const Tensor& probabilities, const Batch& batch) {
    std::vector<Tensor> overlaps;
    const std::vector<Tensor> masks = probabilities.unbind();
    for (const auto& [one, other] : batch.segmentPairs())
        overlaps.push_back(softIou(masks[one], masks[other]).mean());
    return overlaps.empty() ? at::zeros({}) : at::stack(overlaps).mean();
}

/// Bernoulli samples, with a straight-through gradient to the probabilities.
Tensor draw(const Tensor& probabilities, Random& random) {
    const Tensor plain = probabilities.detach();
    return (uniformLike(plain, random) < plain).to(at::kFloat) + (probabilities - plain);
}

}  // namespace

Tensor softIou(const Tensor& one, const Tensor& other) {
    constexpr double guard = 1e-6;
    const Tensor both = (one * other).sum(-1);
    return (both + guard) / (one.sum(-1) + other.sum(-1) - both + guard);
}

Masks::Masks(const MethodContext& context, const Encoder& encoder, SlotMask kind)
    : overlapWeight_(context.hyperparameters.at("overlap-weight")) {
    const auto add = [&context](const char* name, std::int64_t units, double largest) {
        return context.parameters.add(name, {std::ssize(context.labels.domains), units}, 0, largest,
                                      context.hyperparameters.at("mask-rate"));
    };
    intents_ = add("masks.intents", encoder.sentenceWidth(), 1);
    initialIntents_ = intents_.detach().clone();
    if (!context.labels.hasSlots()) return;
    slotBiases_ = add("masks.slots.bias", encoder.tokenWidth(), 1);
    if (kind == SlotMask::OfToken)
        slotWeights_ = add("masks.slots.weight", encoder.tokenWidth(), 0);
}

Tensor Masks::slotProbabilities(const Tensor& tokens) const {
    const Tensor biases = slotBiases_.unsqueeze(1);
    return (slotWeights_.defined() ? at::addcmul(biases, slotWeights_.unsqueeze(1), tokens)
                                   : biases)
        .sigmoid();
}

Masked Masks::sample(const Encoding& encoding, const Batch& batch, const Packing& packing,
                     Random& random) const {
    const Tensor segments = batch.segments();
    const Tensor ofIntents = intents_.sigmoid();
    Masked masked{Encoding{encoding.sentences * draw(ofIntents.index_select(0, segments), random)},
                  overlapWeight_ * meanOverlap(ofIntents, batch)};
    if (!encoding.tokens.defined()) return masked;

    // Computes every segment's mask on all tokens, so that overlap is measured on the same ones.
    const Tensor ofSlots = slotProbabilities(encoding.tokens);
    masked.penalty = masked.penalty + overlapWeight_ * meanOverlap(ofSlots, batch);
    Tensor mask;
    if (slotWeights_.defined()) {
        const std::int64_t tokens = encoding.tokens.size(0);
        const Tensor own = segments.index_select(0, packing.owners()) * tokens + at::arange(tokens);
        mask = draw(ofSlots.flatten(0, 1).index_select(0, own), random);
    } else {
        mask = draw(ofSlots.squeeze(1).index_select(0, segments), random)
                   .index_select(0, packing.owners());
    }
    masked.encoding.tokens = encoding.tokens * mask;
    return masked;
}

Tensor Masks::meanOverSegments(const Tensor& probabilities, std::uint64_t stream) const {
    if (!shuffleSeed_) return probabilities.mean(0);
    Random random(*shuffleSeed_, stream);
    std::vector<std::int64_t> units(probabilities.size(-1));
    std::iota(units.begin(), units.end(), 0);
    std::vector<Tensor> masks = probabilities.unbind();
    for (Tensor& mask : masks) {
        random.shuffle(units);
        mask = mask.index_select(-1, tensorOf(units));
    }
    return at::stack(masks).mean(0);
}

Encoding Masks::soften(const Encoding& encoding) const {
    Encoding softened{encoding.sentences * meanOverSegments(intents_.sigmoid(), 0)};
    if (encoding.tokens.defined())
        softened.tokens = encoding.tokens * meanOverSegments(slotProbabilities(encoding.tokens), 1);
    return softened;
}

}  // namespace tailscope
