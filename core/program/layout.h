#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/program/program.h"

// The layout of a program's drawing, in pixels, with the root on top and y increasing downwards.

namespace tailscope::dag {

struct Point {
    double x = 0;
    double y = 0;
};

struct Size {
    double width = 0;
    double height = 0;
};

struct Box {
    double left = 0;
    double top = 0;
    double width = 0;
    double height = 0;

    [[nodiscard]] double right() const { return left + width; }
    [[nodiscard]] double bottom() const { return top + height; }
    [[nodiscard]] double middle() const { return left + width / 2; }
};

/// The space that a node and its edge labels need.
struct NodeExtent {
    Size size;
    std::vector<Size> labels;  ///< One for each argument; zero size for an unlabelled edge.
};

struct Edge {
    NodeId from = 0;
    NodeId to = 0;
    std::size_t position = 0;  ///< Among the arguments of `from`.
    /// Four segments: down, across, down, across. A step across lies between two layers, so any
    /// curve within its bounding box also avoids nodes and labels.
    std::array<Point, 5> route;
    Box label;  ///< To the right of the edge.
};

struct Layout {
    std::vector<std::optional<Box>> nodes;  ///< By node; absent if hidden below a collapsed node.
    std::vector<Edge> edges;                ///< By `from`, then by position.
    Size size;
};

/// For each node, whether the root reaches it without passing through a collapsed node. `folded`
/// marks the collapsed nodes, and may be empty.
std::vector<bool> visibleNodes(const Program& program, const std::vector<bool>& folded);

/// A layered layout, with arguments from left to right. Nodes and labels never overlap, edges pass
/// through neither, and only edges into shared nodes cross others. `extents` is indexed by node.
Layout layOut(const Program& program, const std::vector<NodeExtent>& extents,
              const std::vector<bool>& folded = {});

std::size_t crossingsIn(const Layout& layout);

}  // namespace tailscope::dag
