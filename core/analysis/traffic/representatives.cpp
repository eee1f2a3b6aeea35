#include "core/analysis/traffic/representatives.h"

#include <algorithm>
#include <queue>

namespace tailscope {

std::vector<std::size_t> chooseRepresentatives(const NeighbourGraph& graph,
                                               const std::vector<double>& weights,
                                               const std::vector<std::size_t>& candidates,
                                               std::size_t most) {
    std::vector<float> covered(graph.size);
    const auto gainOf = [&](std::size_t node) {
        double gain = weights[node] * (1 - covered[node]);
        for (const auto [to, cosine] : graph.of(node))
            gain += weights[to] * std::max(0.0F, cosine - covered[to]);
        return gain;
    };
    std::priority_queue<std::pair<double, std::size_t>> bounds;
    for (const std::size_t node : candidates) bounds.emplace(gainOf(node), node);

    std::vector<std::size_t> chosen;
    while (chosen.size() < most && !bounds.empty()) {
        const auto [bound, node] = bounds.top();
        bounds.pop();
        // Gains only fall, so a node whose gain is as it was is still the best.
        if (const double gain = gainOf(node); gain < bound) {
            bounds.emplace(gain, node);
            continue;
        }
        chosen.push_back(node);
        covered[node] = 1;
        for (const auto [to, cosine] : graph.of(node))
            covered[to] = std::clamp(cosine, covered[to], 1.0F);
    }
    return chosen;
}

}  // namespace tailscope
