// Optimal transport (Kumar et al. 2022, equation 7): the encoder also minimises the critics'
// estimate of the distances between the segments.

#include "core/learn/nlu/methods/critics.h"
#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Transport : public SharedEncoder {
public:
    explicit Transport(const MethodContext& context)
        : SharedEncoder(context), critics_(context, *encoder_) {}

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        const Encoding encoding = encoder_->encode(batch.inputs, packing, &step.random);
        return {jointLosses(heads_(encoding), batch, packing),
                critics_.penalty(encoding, batch, packing, step)};
    }

    [[nodiscard]] TensorMap trainingState() const override { return critics_.state(); }

private:
    Critics critics_;
};

}  // namespace

std::unique_ptr<Method> makeTransport(const MethodContext& context) {
    return std::make_unique<Transport>(context);
}

}  // namespace tailscope
