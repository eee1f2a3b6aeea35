#pragma once

#include "core/base/task.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Spherical k-means on rows of length 1, with a k-means++ start. Returns each row's cluster. The
/// centres are fitted to a sample if there are very many rows.
std::vector<std::int64_t> kMeans(const Tensor& points, std::int64_t clusters, std::uint64_t seed,
                                 const Task& task);

}  // namespace tailscope
