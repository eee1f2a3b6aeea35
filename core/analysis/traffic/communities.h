#pragma once

#include <cstdint>
#include <vector>

#include "core/analysis/traffic/neighbour_graph.h"
#include "core/base/task.h"

namespace tailscope {

struct Link {
    std::uint32_t to = 0;
    double weight = 0;
};

/// An undirected graph: each link is listed at both its ends. Links may repeat.
using LinkGraph = std::vector<std::vector<Link>>;

/// Links each node to its nearest neighbours: 6 in a small graph, and up to 20 in a large one.
LinkGraph linksOf(const NeighbourGraph& graph);

/// Each node's community, numbered from 0. A higher resolution gives smaller communities.
std::vector<std::uint32_t> louvain(LinkGraph graph, double resolution, const Task& task = {});

/// The graph of the communities, whose inner links become loops. No link repeats.
LinkGraph contracted(const LinkGraph& graph, const std::vector<std::uint32_t>& communityOf);

/// Renumbers the communities from 0, in order of first appearance.
void renumber(std::vector<std::uint32_t>& communityOf);

double totalWeight(const std::vector<Link>& links);

}  // namespace tailscope
