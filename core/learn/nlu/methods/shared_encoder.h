#pragma once

#include "core/learn/nlu/methods/heads.h"

namespace tailscope {

/// The base of the methods with one encoder and one shared pair of heads.
class SharedEncoder : public Method {
public:
    explicit SharedEncoder(const MethodContext& context)
        : encoder_(context.encoder()), heads_(context, *encoder_) {}

    [[nodiscard]] Encoding encode(const Inputs& inputs, const Packing& packing) const final {
        return encoder_->encode(inputs, packing, nullptr);
    }

    [[nodiscard]] Logits predict(const Inputs& inputs, const Packing& packing) const override {
        return heads_(encode(inputs, packing));
    }

protected:
    std::unique_ptr<Encoder> encoder_;
    Heads heads_;
};

}  // namespace tailscope
