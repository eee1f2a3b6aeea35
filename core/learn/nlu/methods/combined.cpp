// DMG++ and optimal transport together; the critics see the masked features too (Kumar et al. 2022,
// section 4.2).

#include "core/learn/nlu/methods/critics.h"
#include "core/learn/nlu/methods/masks.h"
#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Combined : public SharedEncoder {
public:
    explicit Combined(const MethodContext& context)
        : SharedEncoder(context),
          masks_(context, *encoder_, SlotMask::OfToken),
          critics_(context, *encoder_) {}

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        const Masked masked = masks_.sample(encoder_->encode(batch.inputs, packing, &step.random),
                                            batch, packing, step.random);
        return {jointLosses(heads_(masked.encoding), batch, packing),
                masked.penalty + critics_.penalty(masked.encoding, batch, packing, step)};
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        return heads_(masks_.soften(encode(inputs, packing)));
    }

    Masks* masks() override { return &masks_; }
    [[nodiscard]] TensorMap trainingState() const override { return critics_.state(); }

private:
    Masks masks_;
    Critics critics_;
};

}  // namespace

std::unique_ptr<Method> makeCombined(const MethodContext& context) {
    return std::make_unique<Combined>(context);
}

}  // namespace tailscope
