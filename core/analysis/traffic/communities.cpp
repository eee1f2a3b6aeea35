// The Louvain method (Blondel et al. 2008). Each node moves to the neighbouring community that
// raises the modularity most, until none moves. The communities then become the nodes of a smaller
// graph, and that repeats. No number of communities is given, and every node ends up in one.

#include "core/analysis/traffic/communities.h"

#include <algorithm>
#include <cmath>
#include <map>
#include <numeric>
#include <unordered_map>

#include "core/base/random.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

std::vector<std::uint32_t> singletons(std::size_t count) {
    std::vector<std::uint32_t> all(count);
    std::iota(all.begin(), all.end(), 0);
    return all;
}

std::vector<std::uint32_t> moveNodes(const LinkGraph& graph, double resolution, const Task& task) {
    constexpr int mostPasses = 30;
    const std::vector<double> degrees = transformed(graph, totalWeight);
    const double penalty = resolution / std::max(1e-9, std::reduce(degrees.begin(), degrees.end()));
    std::vector<std::uint32_t> communityOf = singletons(graph.size());
    std::vector<std::uint32_t> order = communityOf;
    Random(1).shuffle(order);
    std::vector<double> volumes = degrees;
    std::vector<double> pulls(graph.size());
    bool hasMoved = true;
    for (int pass = 0; pass < mostPasses && std::exchange(hasMoved, false); ++pass) {
        task.throwIfStopped();
        for (const std::uint32_t node : order) {
            const auto gainOf = [&](std::uint32_t community) {
                return pulls[community] - penalty * degrees[node] * volumes[community];
            };
            for (const Link link : graph[node])
                pulls[communityOf[link.to]] += link.to == node ? 0 : link.weight;
            std::uint32_t best = communityOf[node];
            volumes[best] -= degrees[node];
            for (const Link link : graph[node]) {
                if (gainOf(communityOf[link.to]) > gainOf(best) + 1e-9) best = communityOf[link.to];
            }
            for (const Link link : graph[node]) pulls[communityOf[link.to]] = 0;
            volumes[best] += degrees[node];
            if (std::exchange(communityOf[node], best) != best) hasMoved = true;
        }
    }
    renumber(communityOf);
    return communityOf;
}

}  // namespace

double totalWeight(const std::vector<Link>& links) {
    return std::transform_reduce(links.begin(), links.end(), 0.0, std::plus(),
                                 [](Link link) { return link.weight; });
}

void renumber(std::vector<std::uint32_t>& communityOf) {
    std::unordered_map<std::uint32_t, std::uint32_t> numbers;
    for (std::uint32_t& community : communityOf)
        community = numbers.try_emplace(community, numbers.size()).first->second;
}

LinkGraph linksOf(const NeighbourGraph& graph) {
    const auto wanted = static_cast<std::size_t>(std::max(6.0, std::sqrt(graph.size) / 4));
    LinkGraph links(graph.size);
    for (std::uint32_t node = 0; node < graph.size; ++node) {
        for (std::size_t rank = 0; rank < std::min(wanted, graph.degree); ++rank) {
            const auto [to, cosine] = graph.of(node)[rank];
            // In a tiny graph, the nearest nodes can be unrelated.
            if (cosine <= 0) break;
            const double weight = 3 / (3 + static_cast<double>(rank));
            links[node].push_back({to, weight});
            links[to].push_back({node, weight});
        }
    }
    return links;
}

LinkGraph contracted(const LinkGraph& graph, const std::vector<std::uint32_t>& communityOf) {
    std::vector<std::map<std::uint32_t, double>> weights;
    for (std::size_t node = 0; node < graph.size(); ++node) {
        weights.resize(std::max<std::size_t>(weights.size(), communityOf[node] + 1));
        for (const Link link : graph[node])
            weights[communityOf[node]][communityOf[link.to]] += link.weight;
    }
    return transformed(weights, [](const auto& own) {
        return transformed(own, [](const auto& each) { return Link{each.first, each.second}; });
    });
}

std::vector<std::uint32_t> louvain(LinkGraph graph, double resolution, const Task& task) {
    std::vector<std::uint32_t> communityOf = singletons(graph.size());
    for (std::size_t before = 0; std::exchange(before, graph.size()) != graph.size();) {
        const std::vector<std::uint32_t> moved = moveNodes(graph, resolution, task);
        for (std::uint32_t& community : communityOf) community = moved[community];
        graph = contracted(graph, moved);
    }
    return communityOf;
}

}  // namespace tailscope
