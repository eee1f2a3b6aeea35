#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/learn/nn/tensor/attention.h"
#include "core/learn/nn/tensor/layers.h"
#include "core/learn/parser/parser_config.h"

// The layers of both parsers. Each is a stack of pre-norm residual blocks: x + block(norm(x))
// (Nguyen and Salazar 2019).

namespace tailscope {

/// The options of one forward pass.
struct Pass {
    Random* random = nullptr;  ///< For dropout; none in prediction.
    bool bf16 = false;
};

/// A linear layer at the precision of a pass.
class Dense : public Linear {
public:
    using Linear::Linear;

    Tensor operator()(const Tensor& input, const Pass& pass) const {
        return Linear::operator()(input, pass.bf16);
    }
};

class LayerNorm {
public:
    LayerNorm(Parameters& parameters, const std::string& name, std::int64_t width);

    Tensor operator()(const Tensor& input) const {
        return at::layer_norm(input, {input.size(1)}, gain_, shift_);
    }

private:
    Tensor gain_;
    Tensor shift_;
};

/// Adds an embedding table, with a higher learning rate than other weights and no weight decay.
Tensor addEmbeddings(Parameters& parameters, const std::string& name, std::int64_t rows,
                     std::int64_t width, double spread = 0.3);

/// A cache for beam search, with a row for each step of every hypothesis.
class History {
public:
    void append(const Tensor& rows);
    [[nodiscard]] const Tensor& rows() const { return rows_; }

private:
    Tensor rows_;  ///< Has spare capacity beyond `size_` rows.
    std::int64_t size_ = 0;
};

/// The layout of a batch: whole sequences concatenated or, in beam search, one new step of each.
struct Grouping {
    /// Each sequence's first row, and then the end. In beam search, these index `past`.
    std::vector<std::int64_t> starts{0};
    /// Only in beam search: each sequence's rows in the histories, its new one last.
    std::vector<std::int64_t> past;
    /// The cross-attention from each sequence's rows to the words of its source.
    std::vector<AttentionBlock> toSources;
};

/// What a block caches during one batch.
struct BlockState {
    Tensor sources;
    History history;
};

class Block {
public:
    virtual ~Block() = default;

    /// Precomputes what the block needs from the encoded sources.
    [[nodiscard]] virtual Tensor read(const Tensor& /*sources*/, const Pass& /*pass*/) const {
        return {};
    }

    virtual Tensor operator()(const Tensor& rows, const Grouping& grouping, BlockState& state,
                              const Pass& pass) const = 0;
};

class Blocks {
public:
    static Blocks encoder(Parameters& parameters, const ParserConfig& config);
    static Blocks decoder(Parameters& parameters, const ParserConfig& config);

    [[nodiscard]] std::vector<BlockState> start(const Tensor& sources, const Pass& pass) const;

    /// The result is normalised.
    Tensor operator()(Tensor rows, const Grouping& grouping, std::vector<BlockState>& states,
                      const Pass& pass) const;

private:
    Blocks(Parameters& parameters, std::string name, const ParserConfig& config);

    template <typename Kind, typename... Arguments>
    void add(Parameters& parameters, Arguments... arguments);

    std::string name_;
    ParserConfig config_;
    std::vector<std::unique_ptr<Block>> blocks_;
    std::vector<LayerNorm> norms_;  ///< Before each block, and after the last.
};

}  // namespace tailscope
