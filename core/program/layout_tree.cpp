#include "core/program/layout_tree.h"

#include <algorithm>
#include <cmath>
#include <limits>
#include <ranges>
#include <utility>

namespace tailscope::dag {
namespace {

constexpr double sideGap = 10;
constexpr double labelGap = 3;
constexpr double portInset = 9;
constexpr double portGap = 9;

/// The gap between two rows. It grows with the widest horizontal step, to keep edges readable.
double gapFor(double step) {
    return step < 1 ? 4 : std::min(8 + step * 0.09, 30.0);
}

/// The x at which an edge meets a box: `x` itself if possible, but spaced apart from other edges.
double portOf(const Box& box, double x, std::size_t rank, std::size_t count) {
    const double inset = std::min(portInset, box.width / 4);
    const double gap = std::min(portGap, (box.width - 2 * inset) / static_cast<double>(count));
    const double least = box.left + inset + gap * static_cast<double>(rank);
    const double most = box.right() - inset - gap * static_cast<double>(count - 1 - rank);
    return std::max(least, std::min(x, most));
}

struct Reach {
    double left = 0;
    double right = 0;
};

/// How far a subtree reaches to each side in each of its rows, from the top.
using Outline = std::vector<Reach>;

/// Puts `next` as close as possible to the right of `outline`, merges them, and returns the shift.
double append(Outline& outline, const Outline& next) {
    const std::size_t common = std::min(outline.size(), next.size());
    double shift = common == 0 ? 0 : std::numeric_limits<double>::lowest();
    for (std::size_t row = 0; row < common; ++row) {
        shift = std::max(shift, outline[row].right + sideGap - next[row].left);
    }
    outline.resize(std::max(outline.size(), next.size()));
    for (std::size_t row = 0; row < next.size(); ++row) {
        if (row >= common) outline[row].left = next[row].left + shift;
        outline[row].right = next[row].right + shift;
    }
    return shift;
}

/// Reingold and Tilford's tidy tree layout. Rows alternate between nodes and edge labels.
class Arranger {
public:
    Arranger(const VisibleGraph& graph, const std::vector<Placement>& placements)
        : graph_(graph),
          placements_(placements),
          rows_(graph.vertices.size()),
          lanes_(graph.links.size()) {
        layout_.nodes.resize(graph.vertices.size());
        layout_.edges.resize(graph.links.size());
    }

    Layout run() && {
        assignRows();
        assignX(pack());
        for (const NodeId id : graph_.visible) connect(id);
        assignY();
        return std::move(layout_);
    }

private:
    [[nodiscard]] bool isTreeEdge(std::size_t link) const {
        const NodeId to = graph_.links[link].to;
        return graph_.vertices[to].in[placements_[to].under] == link;
    }

    void assignRows() {
        for (const NodeId id : graph_.visible | std::views::reverse) {
            for (const std::size_t link : graph_.vertices[id].in) {
                rows_[id] = std::max(rows_[id], rows_[graph_.links[link].from] + 2);
            }
            rows_[id] += 2 * placements_[id].drop;
        }
    }

    /// Computes each lane's x relative to its parent node, and returns the whole tree's outline.
    Outline pack() {
        std::vector<Outline> outlines(graph_.vertices.size());
        for (const NodeId id : graph_.visible) {
            const VisibleGraph::Vertex& vertex = graph_.vertices[id];
            Outline below;
            for (const std::size_t at : vertex.out) {
                const VisibleGraph::Link& link = graph_.links[at];
                Outline branch(rows_[link.to] - rows_[id] - 1);
                if (link.label.width > 0) branch.front().right = labelGap + link.label.width;
                if (isTreeEdge(at)) {
                    const Outline subtree = std::move(outlines[link.to]);
                    branch.insert(branch.end(), subtree.begin(), subtree.end());
                }
                lanes_[at] = append(below, branch);
            }
            const double middle = vertex.out.empty() ? 0 : lanes_[vertex.out.back()] / 2;
            for (const std::size_t at : vertex.out) lanes_[at] -= middle;
            for (Reach& reach : below) reach = {reach.left - middle, reach.right - middle};
            below.insert(below.begin(), {-vertex.size.width / 2, vertex.size.width / 2});
            outlines[id] = std::move(below);
        }
        return std::move(outlines.back());
    }

    void assignX(const Outline& whole) {
        const double left = std::ranges::min(whole, {}, &Reach::left).left;
        layout_.size.width = std::ranges::max(whole, {}, &Reach::right).right - left;
        for (const NodeId id : graph_.visible | std::views::reverse) {
            const VisibleGraph::Vertex& vertex = graph_.vertices[id];
            const double x = vertex.in.empty() ? -left : lanes_[vertex.in[placements_[id].under]];
            layout_.nodes[id] =
                Box{x - vertex.size.width / 2, 0, vertex.size.width, vertex.size.height};
            for (const std::size_t at : vertex.out) lanes_[at] += x;
        }
    }

    /// Sets the x coordinates of this node's incoming and outgoing edges.
    void connect(NodeId id) {
        const VisibleGraph::Vertex& vertex = graph_.vertices[id];
        const Box& box = *layout_.nodes[id];
        for (const std::size_t at : vertex.out) {
            const VisibleGraph::Link& link = graph_.links[at];
            Edge& edge = layout_.edges[at];
            edge.from = id;
            edge.to = link.to;
            edge.position = link.position;
            edge.route[0].x = edge.route[1].x =
                portOf(box, lanes_[at], link.position, vertex.out.size());
            edge.route[2].x = edge.route[3].x = lanes_[at];
            edge.label = {lanes_[at] + labelGap, 0, link.label.width, link.label.height};
        }
        std::vector<std::size_t> in = vertex.in;
        std::ranges::sort(in, {}, [this](std::size_t at) { return lanes_[at]; });
        for (std::size_t rank = 0; rank < in.size(); ++rank) {
            layout_.edges[in[rank]].route[4].x = portOf(box, lanes_[in[rank]], rank, in.size());
        }
    }

    void assignY() {
        struct Row {
            double step = 0;  ///< The widest horizontal step in the gap above.
            double height = 0;
            double top = 0;

            [[nodiscard]] double bottom() const { return top + height; }
        };
        std::vector<Row> rows(std::ranges::max(rows_) + 1);
        const auto raise = [](double& value, double least) { value = std::max(value, least); };
        for (const NodeId id : graph_.visible) {
            raise(rows[rows_[id]].height, layout_.nodes[id]->height);
        }
        for (const Edge& edge : layout_.edges) {
            Row& labels = rows[rows_[edge.from] + 1];
            raise(labels.height, edge.label.height);
            raise(labels.step, std::abs(edge.route[2].x - edge.route[1].x));
            raise(rows[rows_[edge.to]].step, std::abs(edge.route[4].x - edge.route[3].x));
        }
        for (std::size_t row = 1; row < rows.size(); ++row) {
            rows[row].top = rows[row - 1].bottom() + std::round(gapFor(rows[row].step));
        }
        layout_.size.height = rows.back().bottom();
        for (const NodeId id : graph_.visible) layout_.nodes[id]->top = rows[rows_[id]].top;
        for (Edge& edge : layout_.edges) {
            edge.route[0].y = layout_.nodes[edge.from]->bottom();
            edge.route[1].y = rows[rows_[edge.from]].bottom();
            edge.route[2].y = edge.label.top = rows[rows_[edge.from] + 1].top;
            edge.route[3].y = rows[rows_[edge.to] - 1].bottom();
            edge.route[4].y = rows[rows_[edge.to]].top;
        }
    }

    const VisibleGraph& graph_;
    const std::vector<Placement>& placements_;
    std::vector<std::size_t> rows_;  ///< Each node's row, which is always even.
    std::vector<double> lanes_;      ///< By link: the x at which it runs down.
    Layout layout_;
};

}  // namespace

Layout arrange(const VisibleGraph& graph, const std::vector<Placement>& placements) {
    return Arranger(graph, placements).run();
}

}  // namespace tailscope::dag
