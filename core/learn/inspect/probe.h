#pragma once

#include <optional>
#include <vector>

#include "core/analysis/metrics/model_inspection.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// Takes one embedding, segment or domain number, and count per distinct utterance.
std::optional<Probe> probeSegments(const Tensor& embeddings, const std::vector<int>& segments,
                                   const std::vector<std::int64_t>& counts);

}  // namespace tailscope
