#pragma once

#include <vector>

#include "core/program/layout.h"

// The geometry of a layout, given a spanning tree of the DAG.

namespace tailscope::dag {

/// The nodes and edges of a program that are not hidden below a collapsed node.
struct VisibleGraph {
    struct Link {
        NodeId from = 0;
        NodeId to = 0;
        std::size_t position = 0;
        Size label;
    };

    struct Vertex {
        Size size;
        std::vector<std::size_t> in;  ///< Indices into `links`.
        std::vector<std::size_t> out;
    };

    std::vector<NodeId> visible;   ///< Ascending, so arguments come before their parents.
    std::vector<Vertex> vertices;  ///< By node.
    std::vector<Link> links;
};

/// Where a node is placed. Only a shared node has more than one option.
struct Placement {
    std::size_t under = 0;  ///< Which of its incoming links it is centred on.
    std::size_t drop = 0;   ///< Extra layers below the highest that its parents allow.
};

/// Lays out the spanning tree that `placements`, indexed by node, selects from the DAG. A link
/// outside the tree runs down its own vertical lane to its argument's layer, and then across.
Layout arrange(const VisibleGraph& graph, const std::vector<Placement>& placements);

}  // namespace tailscope::dag
