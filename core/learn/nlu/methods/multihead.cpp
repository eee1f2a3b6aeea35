// One encoder, and a pair of heads for each segment. Prediction averages their probabilities
// (Kumar et al. 2022, section 3.3).
//
// A segment's heads are a shared part plus a part of its own. This is as expressive as separate
// heads, but the head segment, with its few distinct utterances, still learns every label. Separate
// heads cost `tiny` 5 points on SNIPS dev.

#include "core/base/ranges.h"
#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Multihead : public SharedEncoder {
public:
    explicit Multihead(const MethodContext& context)
        : SharedEncoder(context), ownShare_(context.hyperparameters.at("head-share")) {
        for (const Domain& domain : context.labels.domains) {
            ownHeads_.emplace_back(context, *encoder_, domain.prefix() + "heads");
        }
    }

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        const Encoding encoding = encoder_->encode(batch.inputs, packing, &step.random);
        Tensor losses = at::zeros({packing.sentences()});
        for (const auto& [segment, rows] : batch.rowsBySegment()) {
            const Batch own = batch.only(rows);
            Encoding part{encoding.sentences.index_select(0, tensorOf(rows))};
            if (encoding.tokens.defined())
                part.tokens = encoding.tokens.index_select(0, packing.tokensOf(rows));
            losses = losses.index_add(
                0, tensorOf(rows),
                jointLosses(logitsOf(ownHeads_[segment], part), own, Packing(own.inputs)));
        }
        return {losses};
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        const Encoding encoding = encode(inputs, packing);
        return meanOfProbabilities(
            transformed(ownHeads_, [&](const Heads& own) { return logitsOf(own, encoding); }));
    }

private:
    [[nodiscard]] Logits logitsOf(const Heads& own, const Encoding& encoding) const {
        const Logits common = heads_(encoding);
        const Logits added = own(encoding);
        return {common.intents.add(added.intents, ownShare_),
                common.tags.defined() ? common.tags.add(added.tags, ownShare_) : Tensor()};
    }

    double ownShare_;  ///< Under 1, the own parts learn more slowly than the shared one.
    std::vector<Heads> ownHeads_;
};

}  // namespace

std::unique_ptr<Method> makeMultihead(const MethodContext& context) {
    return std::make_unique<Multihead>(context);
}

}  // namespace tailscope
