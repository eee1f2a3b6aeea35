#pragma once

#include <span>
#include <string>

#include "core/analysis/traffic/neighbour_graph.h"
#include "core/learn/few_shot/text_features.h"

namespace tailscope {

/// Gives each text one vector of length 1, in which its embedding and its hashed TF-IDF n-grams
/// stand side by side. Both are centred on the texts that the space is made from.
class DenseSpace {
public:
    /// `embeddings` has a row for each text, or is undefined.
    DenseSpace(std::span<const std::string> texts, const Tensor& embeddings, const Task& task);

    [[nodiscard]] Tensor of(std::span<const std::string> texts, const Tensor& embeddings,
                            const Task& task) const;

private:
    [[nodiscard]] Tensor hashedGrams(std::span<const std::string> texts, const Task& task) const;

    std::int64_t buckets_;
    FeatureIndex index_{{}, 0};
    Tensor meanGrams_;
    Tensor meanEmbedding_;
};

/// The exact nearest neighbours among rows of length 1. The cost is quadratic in their number.
NeighbourGraph nearestNeighbours(const Tensor& points, std::int64_t most, const Task& task);

}  // namespace tailscope
