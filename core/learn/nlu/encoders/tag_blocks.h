#pragma once

#include "core/learn/nn/tensor/layers.h"

namespace tailscope {

/// What lets a small network tag a token by its neighbours: the sentence's vector is added to each,
/// and they go through two residual convolutions that reach one and then two tokens to each side.
class TagBlocks {
public:
    TagBlocks(Parameters& parameters, const std::string& name, std::int64_t width);

    Tensor operator()(const Tensor& tokens, const Tensor& sentences, const Packing& packing,
                      Random* random) const;

private:
    Linear context_;
    std::vector<Linear> blocks_;
};

}  // namespace tailscope
