#include "core/learn/nlu/methods/heads.h"

#include "core/base/ranges.h"
#include "core/learn/nlu/crf.h"

namespace tailscope {
namespace {

Tensor tagLosses(const Tensor& logits, const Batch& batch, const Packing& packing) {
    const std::int64_t tags = logits.size(1);
    const Tensor logWeights = logits.detach().log_softmax(1);
    const Tensor gradients = logWeights.exp();
    const Tensor values = at::empty({packing.sentences()});
    for (std::int64_t row = 0; row < packing.sentences(); ++row) {
        std::int64_t offset = packing.begin(row) * tags;
        double loss =
            marginalise(elementsOf(gradients).subspan(offset, packing.length(row) * tags), tags);
        for (const int gold : batch.targets[row]->tags) {
            loss -= elementsOf(logWeights)[offset + gold];
            elementsOf(gradients)[offset + gold] -= 1;
            offset += tags;
        }
        elementsOf(values)[row] = static_cast<float>(loss);
    }
    // Adds 0 to the values, and gives autograd the gradient computed above.
    return values.index_add(0, packing.owners(), ((logits - logits.detach()) * gradients).sum(1));
}

}  // namespace

Heads::Heads(const MethodContext& context, const Encoder& encoder, const std::string& name)
    : intents_(context.parameters, name + ".intents", encoder.sentenceWidth(),
               std::ssize(context.labels.intents)) {
    if (context.labels.hasSlots()) {
        tags_ = Linear(context.parameters, name + ".tags", encoder.tokenWidth(),
                       context.labels.tagCount());
    }
}

Logits Heads::operator()(const Encoding& encoding) const {
    return {intents_(encoding.sentences),
            encoding.tokens.defined() ? tags_(encoding.tokens) : Tensor()};
}

Logits meanOfProbabilities(const std::vector<Logits>& all) {
    const auto mean = [&all](Tensor Logits::* part) {
        if (!(all.front().*part).defined()) return Tensor();
        const auto probabilities =
            transformed(all, [part](const Logits& each) { return (each.*part).softmax(1); });
        return at::stack(probabilities).mean(0).clamp_min(1e-30).log();
    };
    return {mean(&Logits::intents), mean(&Logits::tags)};
}

Tensor jointLosses(const Logits& logits, const Batch& batch, const Packing& packing) {
    const Tensor intents = tensorOf(
        transformed(batch.targets, [](const Target* each) { return std::int64_t{each->intent}; }));
    const Tensor losses = at::cross_entropy_loss(logits.intents, intents, {}, at::Reduction::None);
    return logits.tags.defined() ? losses + tagLosses(logits.tags, batch, packing) : losses;
}

}  // namespace tailscope
