#pragma once

#include <memory>
#include <mutex>
#include <optional>

#include "core/learn/nlu/input.h"
#include "core/learn/nn/transformer/feature_cache.h"
#include "core/learn/nn/transformer/pretrained.h"
#include "core/learn/nn/transformer/transformer.h"

namespace tailscope {

/// What is cached for a text, as rows of the model's width.
enum class CachedFeatures : std::uint8_t {
    Sentence,  ///< The last layer's rows, pooled as the model specifies.
    Summary,   ///< The last layer's mean, and then each subword's mean over the layers.
    Pieces,    ///< The last frozen layer's row for each subword.
};

/// A model's frozen lower layers, which need to encode each text only once. Their weights are not
/// even loaded while the cache has every text.
class FrozenLayers {
public:
    /// `caches` keeps the results on disk, for other runs.
    FrozenLayers(std::shared_ptr<const Pretrained> model, std::int64_t layers, CachedFeatures kept,
                 const Compute& compute, bool caches);

    /// Sets each input's `states` from its `ids`. Several threads may call it at once.
    void fill(std::span<Input> inputs, const Task& task) const;

    /// The inputs' cached rows, concatenated, in fp32.
    [[nodiscard]] Tensor statesOf(const Inputs& inputs) const;

    [[nodiscard]] std::int64_t rowsOf(const Input& input) const;

private:
    [[nodiscard]] Tensor encode(const Sequences& sequences) const;
    void encodeInto(FeatureCache& cache, std::vector<Input*> inputs, const Task& task) const;

    std::shared_ptr<const Pretrained> model_;
    std::int64_t layers_;
    CachedFeatures kept_;
    Compute compute_;
    std::filesystem::path folder_;

    mutable std::once_flag loaded_;
    mutable std::optional<Embeddings> embeddings_;
    mutable std::vector<Stack> stacks_;  ///< One for each layer.
};

}  // namespace tailscope
