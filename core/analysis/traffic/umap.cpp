// UMAP (McInnes, Healy and Melville 2018), with the similarity 1 / (1 + d^2) in the plane. In each
// epoch an edge is drawn with the chance of its weight. It pulls its ends together, and a few
// random nodes push its first end away.

#include "core/analysis/traffic/umap.h"

#include <algorithm>
#include <cmath>

#include "core/base/random.h"

namespace tailscope {
namespace {

struct Spring {
    std::uint32_t from = 0;
    std::uint32_t to = 0;
    float weight = 0;
};

/// A node's weights fall off from its nearest neighbour, at the rate that makes their sum log2 of
/// their number. So sparse and dense regions hold together alike.
std::vector<Spring> springsOf(const NeighbourGraph& graph) {
    std::vector<Spring> springs;
    for (std::uint32_t node = 0; node < graph.size; ++node) {
        const auto edges = graph.of(node);
        const auto weightOf = [&edges](NeighbourGraph::Edge edge, float scale) {
            return std::exp((edge.cosine - edges.front().cosine) / scale);
        };
        float low = 1e-3F;
        float high = 10;
        for (int step = 0; step < 12; ++step) {
            const float scale = std::sqrt(low * high);
            float sum = 0;
            for (const auto edge : edges) sum += weightOf(edge, scale);
            (sum > std::log2(static_cast<float>(edges.size() + 1)) ? high : low) = scale;
        }
        for (const auto edge : edges) springs.push_back({node, edge.to, weightOf(edge, high)});
    }
    return springs;
}

/// The step of `one` towards `other`, for a force that depends on their squared distance.
template <typename Force>
Position stepOf(Position one, Position other, float rate, const Force& force) {
    constexpr float longest = 4;
    const Position gap{other.x - one.x, other.y - one.y};
    const float factor = force(gap.x * gap.x + gap.y * gap.y);
    return {rate * std::clamp(factor * gap.x, -longest, longest),
            rate * std::clamp(factor * gap.y, -longest, longest)};
}

}  // namespace

std::vector<Position> umap(const NeighbourGraph& graph, std::vector<Position> start,
                           const Task& task) {
    constexpr int epochs = 300;
    constexpr int pushes = 7;
    const auto attraction = [](float squared) { return 2 / (1 + squared); };
    const auto repulsion = [](float squared) { return -2 / ((1e-3F + squared) * (1 + squared)); };

    Random random(1);
    float extent = 1e-9F;
    for (const Position each : start) extent = std::max(extent, std::hypot(each.x, each.y));
    std::vector<Position> at = std::move(start);
    for (Position& each : at) {
        each = {10 * each.x / extent + static_cast<float>(0.01 * random.normal()),
                10 * each.y / extent + static_cast<float>(0.01 * random.normal())};
    }
    const auto move = [&at](std::size_t node, Position step, float sign) {
        at[node] = {at[node].x + sign * step.x, at[node].y + sign * step.y};
    };
    const std::vector<Spring> springs = springsOf(graph);
    for (int epoch = 0; epoch < epochs; ++epoch) {
        const float done = static_cast<float>(epoch) / epochs;
        task.advance("Laying out the map", done);
        for (const auto& [from, to, weight] : springs) {
            if (random.uniform() >= weight) continue;
            const Position step = stepOf(at[from], at[to], 1 - done, attraction);
            move(from, step, 1);
            move(to, step, -1);
            for (int push = 0; push < pushes; ++push)
                move(from, stepOf(at[from], at[random.below(at.size())], 1 - done, repulsion), 1);
        }
    }
    return at;
}

}  // namespace tailscope
