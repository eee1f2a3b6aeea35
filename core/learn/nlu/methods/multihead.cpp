// One encoder, and a pair of heads for each segment. Prediction averages their probabilities
// (Kumar et al. 2022, section 3.3).
//
// A segment's heads are a shared part plus a part of its own. This is as expressive as separate
// heads, but the head segment, with its few distinct utterances, still learns every label. Separate
// heads cost `tiny` 5 points on SNIPS dev.

#include "core/learn/nlu/methods/heads.h"

namespace tailscope {
namespace {

class Multihead : public Method {
public:
    explicit Multihead(const MethodContext& context)
        : encoder_(context.encoder()),
          shared_(context, *encoder_),
          ownShare_(context.hyperparameters.at("head-share")) {
        for (const Segment segment : context.labels.segments) {
            heads_.emplace_back(context, *encoder_, std::string(nameOf(segment)) + ".heads");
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
                jointLosses(logitsOf(heads_[segment], part), own, Packing(own.inputs)));
        }
        return {losses};
    }

    [[nodiscard]] Encoding encode(const Inputs& inputs, const Packing& packing) const override {
        return encoder_->encode(inputs, packing, nullptr);
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        const Encoding encoding = encode(inputs, packing);
        std::vector<Logits> all;
        all.reserve(heads_.size());
        for (const Heads& heads : heads_) all.push_back(logitsOf(heads, encoding));
        return meanOfProbabilities(all);
    }

private:
    [[nodiscard]] Logits logitsOf(const Heads& own, const Encoding& encoding) const {
        const Logits common = shared_(encoding);
        const Logits added = own(encoding);
        return {common.intents.add(added.intents, ownShare_),
                common.tags.defined() ? common.tags.add(added.tags, ownShare_) : Tensor()};
    }

    std::unique_ptr<Encoder> encoder_;
    Heads shared_;
    double ownShare_;  ///< Under 1, the own parts learn more slowly than the shared one.
    std::vector<Heads> heads_;
};

}  // namespace

std::unique_ptr<Method> makeMultihead(const MethodContext& context) {
    return std::make_unique<Multihead>(context);
}

}  // namespace tailscope
