#pragma once

#include <vector>

#include "core/program/layout.h"

// The geometry of a layout, once it is settled how the DAG hangs as a tree.

namespace tailscope::dag {

/// What is in sight of a program.
struct VisibleGraph {
    struct Link {
        NodeId from = 0;
        NodeId to = 0;
        std::size_t position = 0;
        Size label;
    };

    struct Vertex {
        Size size;
        std::vector<std::size_t> in;  ///< Places in `links`.
        std::vector<std::size_t> out;
    };

    std::vector<NodeId> visible;   ///< Ascending, so arguments come before their users.
    std::vector<Vertex> vertices;  ///< By node.
    std::vector<Link> links;
};

/// Where a node hangs, which is a choice only if it is shared.
struct Placement {
    std::size_t under = 0;  ///< Which of its incoming links it is centred on.
    std::size_t drop = 0;   ///< How many layers lower than its users require.
};

/// Packs the tree that `placements`, by node, picks out of the DAG. A link outside that tree keeps
/// a lane of its own down to its argument's layer, and steps across there.
Layout arrange(const VisibleGraph& skeleton, const std::vector<Placement>& placements);

}  // namespace tailscope::dag
