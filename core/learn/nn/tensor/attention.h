#pragma once

#include "core/learn/nn/kernels/kernels.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Some consecutive queries, and the consecutive keys that they attend to.
struct AttentionBlock {
    std::int64_t firstQuery = 0;
    std::int64_t queries = 0;
    std::int64_t firstKey = 0;
    std::int64_t keys = 0;
};

struct AttentionSettings {
    std::int64_t heads = 1;
    bool isCausal = false;  ///< A gaze's queries are the last of its keys, and see none after them.
    kernels::Dropout dropout;
};

/// Scaled dot-product attention on packed rows. A row of `pairs` is a key and then a value. The
/// gazes cover each query once; and, if there is to be a backward pass, each key too.
Tensor attend(const Tensor& queries, const Tensor& pairs, std::vector<AttentionBlock> blocks,
              const AttentionSettings& settings);

}  // namespace tailscope
