// The baseline: one encoder and one pair of heads for all the traffic.

#include "core/learn/nlu/methods/shared_encoder.h"

namespace tailscope {
namespace {

class Aggregate : public SharedEncoder {
public:
    using SharedEncoder::SharedEncoder;

    Loss loss(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        return {jointLosses(heads_(encoder_->encode(batch.inputs, packing, &step.random)), batch,
                            packing)};
    }
};

}  // namespace

std::unique_ptr<Method> makeAggregate(const MethodContext& context) {
    return std::make_unique<Aggregate>(context);
}

}  // namespace tailscope
