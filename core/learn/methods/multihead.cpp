// One encoder, and a pair of heads for each segment. Prediction averages their probabilities
// (Kumar et al. 2022, section 3.3).

#include "core/learn/methods/heads.h"

namespace tailscope {
namespace {

class Multihead : public Method {
public:
    explicit Multihead(const Materials& materials) : encoder_(materials.encoder()) {
        for (const Segment segment : materials.labels.segments) {
            heads_.emplace_back(materials, *encoder_, std::string(nameOf(segment)) + ".heads");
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
            losses = losses.index_add(0, tensorOf(rows),
                                      jointLosses(heads_[segment](part), own, Packing(own.inputs)));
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
        for (const Heads& heads : heads_) all.push_back(heads(encoding));
        return meanOfProbabilities(all);
    }

private:
    std::unique_ptr<Encoder> encoder_;
    std::vector<Heads> heads_;
};

}  // namespace

std::unique_ptr<Method> makeMultihead(const Materials& materials) {
    return std::make_unique<Multihead>(materials);
}

}  // namespace tailscope
