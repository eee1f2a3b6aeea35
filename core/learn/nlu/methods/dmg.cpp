// Domain masks for generalisation (Kumar et al. 2022, equation 3): each segment gates the heads'
// inputs with its own masks, and overlap between segments' masks is penalised. In DMG++ the slot
// mask also depends on the token (equation 8). `combined` is DMG++ with the critics of optimal
// transport, which see the masked features (section 4.2).

#include "core/learn/nlu/methods/critics.h"
#include "core/learn/nlu/methods/masks.h"
#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Dmg : public SharedEncoder {
public:
    Dmg(const MethodContext& context, SlotMask kind, bool withCritics = false)
        : SharedEncoder(context), masks_(context, *encoder_, kind) {
        if (withCritics) critics_.emplace(context, *encoder_);
    }

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        const Masked masked = masks_.sample(encoder_->encode(batch.inputs, packing, &step.random),
                                            batch, packing, step.random);
        Loss result{jointLosses(heads_(masked.encoding), batch, packing), masked.penalty};
        if (critics_)
            result.penalty =
                masked.penalty + critics_->penalty(masked.encoding, batch, packing, step);
        return result;
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        return heads_(masks_.soften(encode(inputs, packing)));
    }

    Masks* masks() override { return &masks_; }

    [[nodiscard]] TensorMap trainingState() const override {
        return critics_ ? critics_->state() : TensorMap();
    }

private:
    Masks masks_;
    std::optional<Critics> critics_;
};

}  // namespace

std::unique_ptr<Method> makeDmg(const MethodContext& context) {
    return std::make_unique<Dmg>(context, SlotMask::OfSegment);
}

std::unique_ptr<Method> makeDmgPlusPlus(const MethodContext& context) {
    return std::make_unique<Dmg>(context, SlotMask::OfToken);
}

std::unique_ptr<Method> makeCombined(const MethodContext& context) {
    return std::make_unique<Dmg>(context, SlotMask::OfToken, true);
}

}  // namespace tailscope
