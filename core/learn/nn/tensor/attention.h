#pragma once

#include "core/learn/nn/kernels/kernels.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// A range of queries, and the range of keys that they attend to.
struct AttentionBlock {
    std::int64_t firstQuery = 0;
    std::int64_t queries = 0;
    std::int64_t firstKey = 0;
    std::int64_t keys = 0;
};

struct AttentionSettings {
    std::int64_t heads = 1;
    /// A block's queries are its last positions, and attend to no later one.
    bool isCausal = false;
    kernels::Dropout dropout;
};

/// Scaled dot-product attention on packed rows. A row of `pairs` is a key and then a value. The
/// blocks must cover each query once and, for a backward pass, each key once.
Tensor attend(const Tensor& queries, const Tensor& pairs, std::vector<AttentionBlock> blocks,
              const AttentionSettings& settings);

}  // namespace tailscope
