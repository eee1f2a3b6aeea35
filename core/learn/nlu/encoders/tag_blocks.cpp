#include "core/learn/nlu/encoders/tag_blocks.h"

namespace tailscope {
namespace {

// Chosen on SNIPS dev rows. Tagging suffers from any more dropout ahead of a layer norm.
constexpr int blockCount = 2;
constexpr double blockDropout = 0.1;
constexpr double tokenDropout = 0.05;

}  // namespace

TagBlocks::TagBlocks(Parameters& parameters, const std::string& name, std::int64_t width)
    : context_(parameters, name + ".context", width, width) {
    blocks_.reserve(blockCount);
    for (int block = 0; block < blockCount; ++block)
        blocks_.emplace_back(parameters, name + ".block" + std::to_string(block), 3 * width, width);
}

Tensor TagBlocks::operator()(const Tensor& tokens, const Tensor& sentences, const Packing& packing,
                             Random* random) const {
    const std::int64_t width = tokens.size(1);
    Tensor rows = tokens + context_(sentences).index_select(0, packing.owners());
    std::int64_t reach = 0;
    for (const Linear& block : blocks_) {
        const Tensor normed = dropout(at::layer_norm(rows, {width}), blockDropout, random);
        rows = rows + block(packing.windows(normed, ++reach)).relu();
    }
    return dropout(at::layer_norm(rows, {width}), tokenDropout, random);
}

}  // namespace tailscope
