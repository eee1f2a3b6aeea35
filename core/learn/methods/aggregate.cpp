// The baseline: one encoder and one pair of heads for all the traffic.

#include "core/learn/methods/heads.h"

namespace tailscope {
namespace {

class Aggregate : public Method {
public:
    explicit Aggregate(const Materials& materials)
        : encoder_(materials.encoder()), heads_(materials, *encoder_) {}

    Tensor losses(const Batch& batch, Step& step) override {
        const Packing packing(batch.inputs);
        return jointLosses(heads_(encoder_->encode(batch.inputs, packing, &step.random)), batch,
                           packing);
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        return heads_(encoder_->encode(inputs, packing, nullptr));
    }

private:
    std::unique_ptr<Encoder> encoder_;
    Heads heads_;
};

}  // namespace

std::unique_ptr<Method> makeAggregate(const Materials& materials) {
    return std::make_unique<Aggregate>(materials);
}

}  // namespace tailscope
