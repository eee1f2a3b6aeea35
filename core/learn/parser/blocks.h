#pragma once

#include <memory>
#include <string>
#include <vector>

#include "core/learn/nn/tensor/attention.h"
#include "core/learn/nn/tensor/layers.h"
#include "core/learn/parser/parser_config.h"

// The layers of both parsers. Each is a stack of blocks, and a block adds to its input what it
// makes of the normalised input (Nguyen and Salazar 2019).

namespace tailscope {

/// How a batch goes through a network.
struct Pass {
    Random* random = nullptr;  ///< For dropout; none in prediction.
    bool bf16 = false;
};

/// A linear layer through our own matrix product.
class Dense {
public:
    Dense() = default;
    /// `gain` scales the weights that it starts with.
    Dense(Parameters& parameters, const std::string& name, std::int64_t inputs,
          std::int64_t outputs, double gain = 1);

    Tensor operator()(const Tensor& input, const Pass& pass) const;

private:
    Tensor weight_;
    Tensor bias_;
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

/// Rows to look up, which learn faster than a layer's weights and do not decay.
Tensor addEmbeddings(Parameters& parameters, const std::string& name, std::int64_t rows,
                     std::int64_t width, double spread = 0.3);

/// A row for each step that a search has taken, of any hypothesis.
class History {
public:
    void append(const Tensor& rows);
    [[nodiscard]] const Tensor& rows() const { return rows_; }

private:
    Tensor rows_;  ///< With room for more.
    std::int64_t size_ = 0;
};

/// Whose rows a batch has: whole sequences end to end; or, in a search, one new step of each.
struct Grouping {
    /// Each sequence's first row, and then the end. In a search, these are places in `past`.
    std::vector<std::int64_t> starts{0};
    /// Only in a search: each sequence's rows in the histories, its new one last.
    std::vector<std::int64_t> past;
    /// From the rows to the words of their source.
    std::vector<AttentionBlock> toSources;
};

/// What a block keeps for the length of a batch.
struct BlockState {
    Tensor sources;
    History history;
};

class Block {
public:
    virtual ~Block() = default;

    /// What it needs of the encoded sources, worked out once.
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
