#pragma once

#include <vector>

#include "core/analysis/traffic/neighbour_graph.h"
#include "core/base/task.h"

namespace tailscope {

struct Position {
    float x = 0;
    float y = 0;
};

/// Places the nodes in a plane so that neighbours lie together. `start` has a position for each
/// node, at any scale, and decides the rough arrangement. The result is the same every time.
std::vector<Position> umap(const NeighbourGraph& graph, std::vector<Position> start,
                           const Task& task = {});

}  // namespace tailscope
