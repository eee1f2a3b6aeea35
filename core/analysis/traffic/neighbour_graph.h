#pragma once

#include <cstdint>
#include <span>
#include <vector>

namespace tailscope {

/// Each node's nearest other nodes, nearest first.
struct NeighbourGraph {
    struct Edge {
        std::uint32_t to = 0;
        float cosine = 0;
    };

    std::size_t size = 0;
    std::size_t degree = 0;
    std::vector<Edge> edges;

    [[nodiscard]] std::span<const Edge> of(std::size_t node) const {
        return std::span(edges).subspan(node * degree, degree);
    }
};

}  // namespace tailscope
