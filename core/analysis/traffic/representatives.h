#pragma once

#include <vector>

#include "core/analysis/traffic/neighbour_graph.h"

namespace tailscope {

/// Chooses up to `most` of the `candidates`, the best first, so that nodes of a large weight have a
/// chosen node near them. It is greedy facility location, which maximises the sum over the nodes of
/// weight times the cosine to the nearest chosen node.
std::vector<std::size_t> chooseRepresentatives(const NeighbourGraph& graph,
                                               const std::vector<double>& weights,
                                               const std::vector<std::size_t>& candidates,
                                               std::size_t most);

}  // namespace tailscope
