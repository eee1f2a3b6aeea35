#include "core/program/layout.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "core/program/layout_tree.h"

namespace tailscope::dag {
namespace {

constexpr std::size_t maxExtraLayers = 5;

/// A trial layout costs up to the square of the number of edges, so this budget gives a program of
/// 70 nodes about 200 trials, and one of thousands of nodes none.
constexpr std::size_t searchBudget = 1'000'000;
constexpr std::size_t maxTrials = 200;

bool isFolded(const std::vector<bool>& folded, NodeId id) {
    return !folded.empty() && folded[id];
}

VisibleGraph visibleGraphOf(const Program& program, const std::vector<NodeExtent>& extents,
                            const std::vector<bool>& folded) {
    const std::vector<bool> visible = visibleNodes(program, folded);
    VisibleGraph graph;
    graph.vertices.resize(program.size());
    for (NodeId id = 0; id < program.size(); ++id) {
        if (!visible[id]) continue;
        graph.visible.push_back(id);
        graph.vertices[id].size = extents.at(id).size;
        if (isFolded(folded, id)) continue;
        const std::vector<Argument> arguments = program.argumentsOf(id);
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            graph.vertices[id].out.push_back(graph.links.size());
            graph.vertices[arguments[at].node].in.push_back(graph.links.size());
            graph.links.push_back({id, arguments[at].node, at, extents[id].labels.at(at)});
        }
    }
    return graph;
}

/// Places each node under its deepest parent, which gives the shortest edge.
std::vector<Placement> initialPlacements(const VisibleGraph& graph) {
    std::vector<Placement> placements(graph.vertices.size());
    std::vector<std::size_t> depths(graph.vertices.size());
    for (NodeId id = graph.vertices.size(); id-- > 0;) {
        const std::vector<std::size_t>& in = graph.vertices[id].in;
        for (std::size_t at = 0; at < in.size(); ++at) {
            const std::size_t depth = depths[graph.links[in[at]].from] + 1;
            if (depth <= depths[id]) continue;
            depths[id] = depth;
            placements[id].under = at;
        }
    }
    return placements;
}

double lastStepOf(const Edge& edge) {
    return std::abs(edge.route[4].x - edge.route[3].x);
}

/// A layout's cost, in pixels. A crossing costs as much as two more layers.
double costOf(const Layout& layout) {
    double cost = layout.size.width + layout.size.height;
    for (const Edge& edge : layout.edges) cost += 0.2 * lastStepOf(edge);
    return cost + 80 * static_cast<double>(crossingsIn(layout));
}

/// Greedy search: tries every placement of each shared node in turn, and keeps the best.
Layout searchPlacements(const VisibleGraph& graph, std::vector<Placement> placements,
                        std::size_t trials) {
    Layout best = arrange(graph, placements);
    if (trials == 0) return best;
    double least = costOf(best);
    for (NodeId id = graph.vertices.size(); id-- > 0;) {
        const std::size_t uses = graph.vertices[id].in.size();
        if (uses < 2) continue;
        const std::size_t ways = std::min(trials, uses * (maxExtraLayers + 1));
        trials -= ways;
        Placement chosen = placements[id];
        for (std::size_t way = 0; way < ways; ++way) {
            placements[id] = {.under = way % uses, .drop = way / uses};
            Layout layout = arrange(graph, placements);
            const double cost = costOf(layout);
            if (cost >= least) continue;
            least = cost;
            best = std::move(layout);
            chosen = placements[id];
        }
        placements[id] = chosen;
    }
    return best;
}

}  // namespace

std::vector<bool> visibleNodes(const Program& program, const std::vector<bool>& folded) {
    std::vector<bool> visible(program.size());
    if (!program.empty()) visible[program.root()] = true;
    for (NodeId id = program.size(); id-- > 0;) {
        if (!visible[id] || isFolded(folded, id)) continue;
        for (const Argument& argument : program.argumentsOf(id)) visible[argument.node] = true;
    }
    return visible;
}

Layout layOut(const Program& program, const std::vector<NodeExtent>& extents,
              const std::vector<bool>& folded) {
    if (program.empty()) return {};
    const VisibleGraph graph = visibleGraphOf(program, extents, folded);
    const std::size_t work = graph.links.size() * graph.links.size() + 1;
    return searchPlacements(graph, initialPlacements(graph),
                            std::min(maxTrials, searchBudget / work));
}

std::size_t crossingsIn(const Layout& layout) {
    // The spanning tree has no crossings, so every crossing is on the last segment of an edge.
    std::size_t crossings = 0;
    for (const Edge& edge : layout.edges) {
        if (lastStepOf(edge) == 0) continue;
        const Point from = edge.route[3];
        const Point to = edge.route[4];
        for (const Edge& other : layout.edges) {
            if (other.route[2].y > from.y || other.route[4].y < to.y) continue;
            const bool endsHere = other.route[4].y == to.y;
            const bool isCounted = endsHere && lastStepOf(other) > 0 && &other <= &edge;
            const double end = other.route[endsHere ? 4 : 3].x;
            if (!isCounted && (from.x - other.route[3].x) * (to.x - end) < 0) ++crossings;
        }
    }
    return crossings;
}

}  // namespace tailscope::dag
