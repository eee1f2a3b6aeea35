#include <algorithm>
#include <cmath>
#include <numeric>
#include <set>

#include "core/analysis/traffic/communities.h"
#include "core/analysis/traffic/representatives.h"
#include "core/analysis/traffic/umap.h"
#include "core/base/random.h"
#include "tests/support/support.h"

namespace tailscope::test {
namespace {

using ::testing::ElementsAre;
using ::testing::SizeIs;

constexpr std::size_t plantedSize = 30;

/// Groups of nodes in a row. One neighbour in ten is drawn from the whole graph.
NeighbourGraph plantedGroups(std::size_t groups, std::uint64_t seed) {
    Random random(seed);
    NeighbourGraph graph{.size = groups * plantedSize, .degree = 10};
    for (std::size_t node = 0; node < graph.size; ++node) {
        std::vector<std::uint32_t> own(plantedSize);
        std::iota(own.begin(), own.end(), node - node % plantedSize);
        std::erase(own, node);
        random.shuffle(own);
        for (std::size_t rank = 0; rank + 1 < graph.degree; ++rank)
            graph.edges.push_back({own[rank], 0.9F - 0.02F * static_cast<float>(rank)});
        const std::size_t stranger = (node + 1 + random.below(graph.size - 1)) % graph.size;
        graph.edges.push_back({static_cast<std::uint32_t>(stranger), 0.3F});
    }
    return graph;
}

// Fortunato and Barthélemy's ring: modularity prefers pairs of cliques once there are more than
// m(m - 1) + 2 cliques of m nodes, and a higher resolution separates them again.
TEST(Louvain, MeetsTheKnownResolutionLimit) {
    const auto communitiesOfRing = [](std::uint32_t cliques, double resolution) {
        constexpr std::uint32_t size = 5;
        LinkGraph graph(std::size_t{cliques} * size);
        for (std::uint32_t node = 0; node < graph.size(); ++node) {
            for (std::uint32_t other = node - node % size; other / size == node / size; ++other) {
                if (other != node) graph[node].push_back({other, 1});
            }
            if (node % size != size - 1) continue;
            const std::uint32_t next = (node + 1) % (cliques * size);
            graph[node].push_back({next, 1});
            graph[next].push_back({node, 1});
        }
        return std::ranges::max(louvain(graph, resolution)) + 1;
    };
    EXPECT_EQ(communitiesOfRing(20, 1), 20U);
    EXPECT_LT(communitiesOfRing(30, 1), 21U);
    EXPECT_EQ(communitiesOfRing(30, 2), 30U);
}

TEST(Louvain, RecoversPlantedGroups) {
    for (std::uint64_t seed = 1; seed <= 5; ++seed) {
        const std::vector<std::uint32_t> found = louvain(linksOf(plantedGroups(8, seed)), 1);
        for (std::size_t node = 0; node < found.size(); ++node)
            ASSERT_EQ(found[node], node / plantedSize) << "seed " << seed;
    }
}

TEST(Umap, PutsNeighboursTogetherFromARandomStart) {
    const NeighbourGraph graph = plantedGroups(5, 1);
    Random random(2);
    std::vector<Position> start(graph.size);
    for (Position& each : start)
        each = {static_cast<float>(random.normal()), static_cast<float>(random.normal())};
    const std::vector<Position> places = umap(graph, start);
    std::size_t together = 0;
    for (std::size_t node = 0; node < graph.size; ++node) {
        const auto nearest = std::ranges::min_element(places, {}, [&](const Position& other) {
            const Position& own = places[node];
            return &other == &own ? INFINITY : std::hypot(other.x - own.x, other.y - own.y);
        });
        together += (nearest - places.begin()) / plantedSize == node / plantedSize ? 1 : 0;
    }
    EXPECT_GE(together, graph.size * 95 / 100);
    EXPECT_EQ(umap(graph, start).back().x, places.back().x);
}

TEST(Representatives, CoverTheHeavyGroupsBeforeRepeatingOne) {
    const NeighbourGraph graph = plantedGroups(4, 1);
    std::vector<double> weights(graph.size);
    std::fill_n(weights.begin() + plantedSize, plantedSize, 1.0);
    std::fill_n(weights.begin() + 3 * plantedSize, plantedSize, 1.02);
    std::vector<std::size_t> all(graph.size);
    std::iota(all.begin(), all.end(), 0);
    const std::vector<std::size_t> two = chooseRepresentatives(graph, weights, all, 2);
    ASSERT_THAT(two, SizeIs(2));
    EXPECT_THAT((std::set{two[0] / plantedSize, two[1] / plantedSize}), ElementsAre(1, 3));
    EXPECT_THAT(chooseRepresentatives(graph, weights, {7}, 5), ElementsAre(7));
}

}  // namespace
}  // namespace tailscope::test
