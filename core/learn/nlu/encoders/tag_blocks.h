#pragma once

#include "core/learn/nn/tensor/layers.h"

namespace tailscope {

/// Gives tokens context for tagging. Adds the sentence vector to each token, then applies two
/// residual convolutions of width 3, with dilations 1 and 2.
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
