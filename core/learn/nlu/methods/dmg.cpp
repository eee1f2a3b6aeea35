// Domain masks for generalisation (Kumar et al. 2022, equation 3): each segment gates the heads'
// inputs with its own masks, and overlap between segments' masks is penalised. In DMG++ the slot
// mask also depends on the token (equation 8).

#include "core/learn/nlu/methods/masks.h"
#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Dmg : public SharedEncoder {
public:
    Dmg(const MethodContext& context, SlotMask kind)
        : SharedEncoder(context), masks_(context, *encoder_, kind) {}

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        const Masked masked = masks_.sample(encoder_->encode(batch.inputs, packing, &step.random),
                                            batch, packing, step.random);
        return {jointLosses(heads_(masked.encoding), batch, packing), masked.penalty};
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        return heads_(masks_.soften(encode(inputs, packing)));
    }

    Masks* masks() override { return &masks_; }

private:
    Masks masks_;
};

}  // namespace

std::unique_ptr<Method> makeDmg(const MethodContext& context) {
    return std::make_unique<Dmg>(context, SlotMask::OfSegment);
}

std::unique_ptr<Method> makeDmgPlusPlus(const MethodContext& context) {
    return std::make_unique<Dmg>(context, SlotMask::OfToken);
}

}  // namespace tailscope
