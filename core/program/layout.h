#pragma once

#include <array>
#include <optional>
#include <vector>

#include "core/program/program.h"

// Where a drawing of a program puts things, in pixels, with the root on top and y going down.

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

/// The room that one node asks for.
struct NodeExtent {
    Size size;
    std::vector<Size> labels;  ///< One for each argument; of no size where the edge has none.
};

struct Edge {
    NodeId from = 0;
    NodeId to = 0;
    std::size_t position = 0;  ///< Among the arguments of `from`.
    /// Down, across, down, across. A step across lies between two layers, so any curve within its
    /// bounds is clear of nodes and labels too.
    std::array<Point, 5> route;
    Box label;  ///< To the right of the edge.
};

struct Layout {
    std::vector<std::optional<Box>> nodes;  ///< By node; absent for one that is folded away.
    std::vector<Edge> edges;                ///< By `from`, then by position.
    Size size;
};

/// By node: whether the root reaches it without going through a folded one. `folded` is by node
/// too, or empty.
std::vector<bool> visibleNodes(const Program& program, const std::vector<bool>& folded);

/// In layers, with arguments from left to right. Nodes and labels overlap nothing, an edge passes
/// through neither, and only edges into shared nodes cross others. `shapes` is by node.
Layout layOut(const Program& program, const std::vector<NodeExtent>& shapes,
              const std::vector<bool>& folded = {});

std::size_t crossingsIn(const Layout& layout);

}  // namespace tailscope::dag
