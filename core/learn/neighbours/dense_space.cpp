#include "core/learn/neighbours/dense_space.h"

#include <cmath>

#include "core/learn/nn/tensor/products.h"
#include "core/text/ngrams.h"

namespace tailscope {
namespace {

constexpr std::int64_t textsPerChunk = 1024;

/// Shrunk a little, so that a lone text keeps a direction after centring.
Tensor shrunkMean(const Tensor& rows) {
    return rows.sum(0) / (rows.size(0) + 1);
}

}  // namespace

DenseSpace::DenseSpace(std::span<const std::string> texts, const Tensor& embeddings,
                       const Task& task)
    : buckets_(embeddings.defined() ? 256 : 768) {
    FeatureIndex::Builder builder;
    for (const std::string& text : texts) {
        task.throwIfStopped();
        builder.add(gramsIn(text));
    }
    // An n-gram of one text brings it no nearer to any other, and only adds noise to its bucket.
    index_ = builder.finish(2, mostGrams);
    meanGrams_ = shrunkMean(hashedGrams(texts, task));
    if (embeddings.defined()) meanEmbedding_ = shrunkMean(embeddings);
}

Tensor DenseSpace::hashedGrams(std::span<const std::string> texts, const Task& task) const {
    const Tensor sums = at::zeros({std::ssize(texts), buckets_});
    float* own = dataOf(sums);
    for (const std::string& text : texts) {
        task.throwIfStopped();
        for (const auto [gram, weight] : index_.weigh(gramsIn(text))) {
            const std::uint64_t hash = Random::mix(index_.entries()[gram].hash);
            own[(hash >> 1) % buckets_] += hash % 2 == 0 ? weight : -weight;
        }
        own += buckets_;
    }
    return sums;
}

Tensor DenseSpace::of(std::span<const std::string> texts, const Tensor& embeddings,
                      const Task& task) const {
    constexpr double gramShare = 0.25;
    const std::int64_t width = embeddings.defined() ? embeddings.size(1) : 0;
    const Tensor vectors = at::empty({std::ssize(texts), buckets_ + width});
    for (std::int64_t first = 0; first < std::ssize(texts); first += textsPerChunk) {
        const std::int64_t count = std::min(textsPerChunk, std::ssize(texts) - first);
        Tensor some = unitRows(hashedGrams(texts.subspan(first, count), task) - meanGrams_);
        if (embeddings.defined()) {
            const Tensor meanings = unitRows(embeddings.narrow(0, first, count) - meanEmbedding_);
            some = at::cat({std::sqrt(gramShare) * some, std::sqrt(1 - gramShare) * meanings}, 1);
        }
        vectors.narrow(0, first, count).copy_(some);
    }
    return vectors;
}

NeighbourGraph nearestNeighbours(const Tensor& points, std::int64_t most, const Task& task) {
    const std::int64_t size = points.size(0);
    const std::int64_t degree = std::clamp<std::int64_t>(size - 1, 0, most);
    NeighbourGraph graph{static_cast<std::size_t>(size), static_cast<std::size_t>(degree)};
    for (std::int64_t first = 0; first < size && degree > 0; first += textsPerChunk) {
        task.advance("Finding similar utterances",
                     static_cast<double>(first) / static_cast<double>(size));
        const Tensor all = product(points.slice(0, first, first + textsPerChunk), points.t());
        all.diagonal(first).fill_(-2);
        const auto [cosines, nodes] = all.topk(degree, 1);
        const float* cosine = dataOf(cosines);
        for (const std::int64_t node : elementsOf<const std::int64_t>(nodes))
            graph.edges.push_back({static_cast<std::uint32_t>(node), *cosine++});
    }
    return graph;
}

}  // namespace tailscope
