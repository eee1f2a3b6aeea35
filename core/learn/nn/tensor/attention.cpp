#include "core/learn/nn/tensor/attention.h"

#include "core/learn/nn/tensor/custom_gradient.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

struct Attention {
    Tensor queries;
    Tensor pairs;
    std::vector<AttentionBlock> blocks;
    AttentionSettings settings;
    Tensor weights;

    /// Calls `visit(head, query offset, key offset, scratch)` for each head and block, in parallel.
    template <typename Visit>
    void eachHead(const Visit& visit) const {
        const std::int64_t width = queries.size(1);
        const std::int64_t own = width / settings.heads;
        const float* ofQueries = dataOf(queries);
        const float* ofPairs = dataOf(pairs);
        float* ofWeights = dataOf(weights);
        const std::int64_t perHead = weights.size(1);
        inParallel(settings.heads, 1, [&](std::int64_t first, std::int64_t end) {
            for (std::int64_t head = first; head < end; ++head) {
                std::int64_t place = head * perHead;
                for (const AttentionBlock& block : blocks) {
                    const std::int64_t query = block.firstQuery * width + head * own;
                    const std::int64_t key = block.firstKey * 2 * width + head * own;
                    const auto seed =
                        static_cast<std::uint32_t>(Random::mix(settings.dropout.seed + place));
                    visit(kernels::Head{block.queries,
                                        block.keys,
                                        own,
                                        width,
                                        {ofQueries + query, width},
                                        {ofPairs + key, 2 * width},
                                        ofWeights + place,
                                        {settings.dropout.rate, seed},
                                        settings.isCausal},
                          query, key,
                          scratchOf(kernels::scratchSize + 2 * block.queries * block.keys));
                    place += block.queries * block.keys;
                }
            }
        });
    }
};

}  // namespace

Tensor attend(const Tensor& queries, const Tensor& pairs, std::vector<AttentionBlock> blocks,
              const AttentionSettings& settings) {
    std::int64_t weights = 0;
    for (const AttentionBlock& block : blocks) weights += block.queries * block.keys;
    Attention pass{queries.detach().contiguous(), pairs.detach().contiguous(), std::move(blocks),
                   settings, at::empty({settings.heads, weights})};
    const Tensor result = at::empty(queries.sizes());
    pass.eachHead([out = dataOf(result)](const kernels::Head& head, std::int64_t query,
                                         std::int64_t /*key*/, float* scratch) {
        kernels::chosen().attend(head, out + query, scratch);
    });
    return withCustomGradient(
        result, {queries, pairs}, [pass = std::move(pass)](const Tensor& gradient) {
            std::vector gradients{at::empty(pass.queries.sizes()), at::empty(pass.pairs.sizes())};
            pass.eachHead([from = dataOf(gradient), ofQueries = dataOf(gradients[0]),
                           ofPairs = dataOf(gradients[1])](const kernels::Head& head,
                                                           std::int64_t query, std::int64_t key,
                                                           float* scratch) {
                kernels::chosen().attendBack(head, from + query, ofQueries + query, ofPairs + key,
                                             scratch);
            });
            return gradients;
        });
}

}  // namespace tailscope
