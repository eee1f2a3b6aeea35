#include "core/learn/parser/blocks.h"

#include <cmath>
#include <fmt/format.h>

#include "core/base/ranges.h"
#include "core/learn/nn/tensor/custom_gradient.h"
#include "core/learn/nn/tensor/lstm.h"
#include "core/learn/nn/tensor/products.h"

namespace tailscope {
namespace {

constexpr double embeddingRate = 5e-3;

class FeedForward : public Block {
public:
    FeedForward(Parameters& parameters, const std::string& name, const ParserConfig& config)
        : up_(parameters, name + ".up", config.width, config.innerWidth),
          down_(parameters, name + ".down", config.innerWidth, config.width) {}

    Tensor operator()(const Tensor& rows, const Grouping& /*grouping*/, BlockState& /*state*/,
                      const Pass& pass) const override {
        return down_(up_(rows, pass).relu(), pass);
    }

private:
    Dense up_;
    Dense down_;
};

enum class AttentionKind : std::uint8_t { Self, Causal, Cross };

class Attention : public Block {
public:
    Attention(Parameters& parameters, const std::string& name, const ParserConfig& config,
              AttentionKind kind)
        : heads_(config.heads),
          dropout_(config.dropout),
          kind_(kind),
          queries_(parameters, name + ".queries", config.width, config.width),
          pairs_(parameters, name + ".pairs", config.width, 2 * config.width),
          mix_(parameters, name + ".mix", config.width, config.width) {}

    [[nodiscard]] Tensor read(const Tensor& sources, const Pass& pass) const override {
        return kind_ == AttentionKind::Cross ? pairs_(sources, pass) : Tensor();
    }

    Tensor operator()(const Tensor& rows, const Grouping& grouping, BlockState& state,
                      const Pass& pass) const override {
        const Tensor queries = queries_(rows, pass);
        const AttentionSettings settings{heads_, kind_ == AttentionKind::Causal,
                                         drawDropout(dropout_, pass.random)};
        if (kind_ == AttentionKind::Cross)
            return mix_(attend(queries, state.sources, grouping.toSources, settings), pass);

        Tensor pairs = pairs_(rows, pass);
        const bool isSearch = !grouping.past.empty();
        if (isSearch) {
            state.history.append(pairs);
            pairs = state.history.rows().index_select(0, tensorOf(grouping.past));
        }
        std::vector<AttentionBlock> blocks;
        for (std::int64_t at = 0; at + 1 < std::ssize(grouping.starts); ++at) {
            const std::int64_t first = grouping.starts[at];
            const std::int64_t length = grouping.starts[at + 1] - first;
            blocks.push_back({isSearch ? at : first, isSearch ? 1 : length, first, length});
        }
        return mix_(attend(queries, pairs, std::move(blocks), settings), pass);
    }

private:
    std::int64_t heads_;
    double dropout_;
    AttentionKind kind_;
    Dense queries_;
    Dense pairs_;
    Dense mix_;
};

class Lstm : public Block {
public:
    /// With two directions, each has half the width.
    Lstm(Parameters& parameters, const std::string& name, const ParserConfig& config,
         int directions) {
        const std::int64_t own = config.width / directions;
        const double spread = 1 / std::sqrt(static_cast<double>(own));
        for (int direction = 0; direction < directions; ++direction) {
            const std::string part = fmt::format("{}.{}", name, direction);
            inputs_.emplace_back(parameters, part + ".input", config.width, 4 * own);
            weights_.push_back(parameters.add(part + ".weights", {own, 4 * own}, -spread, spread));
        }
    }

    Tensor operator()(const Tensor& rows, const Grouping& grouping, BlockState& state,
                      const Pass& pass) const override {
        if (!grouping.past.empty()) return step(rows, grouping, state.history, pass);
        std::vector<Tensor> outputs;
        for (std::size_t direction = 0; direction < inputs_.size(); ++direction) {
            const TimeMajorOrder timeMajor(grouping.starts, direction == 1);
            const Tensor gates = inputs_[direction](rows.index_select(0, timeMajor.order), pass);
            outputs.push_back(lstmForward(gates, weights_[direction], timeMajor)
                                  .index_select(0, timeMajor.places));
        }
        return outputs.size() == 1 ? outputs[0] : at::cat(outputs, 1);
    }

private:
    Tensor step(const Tensor& rows, const Grouping& grouping, History& history,
                const Pass& pass) const {
        Tensor states;
        if (history.rows().defined()) {
            std::vector<std::int64_t> before;
            for (const std::int64_t end : std::span(grouping.starts).subspan(1))
                before.push_back(grouping.past[end - 2]);
            states = history.rows().index_select(0, tensorOf(before));
        }
        states = lstmStep(inputs_[0](rows, pass), weights_[0], states);
        history.append(states);
        return states.narrow(1, 0, rows.size(1));
    }

    std::vector<Dense> inputs_;
    std::vector<Tensor> weights_;
};

}  // namespace

LayerNorm::LayerNorm(Parameters& parameters, const std::string& name, std::int64_t width)
    : gain_(parameters.add(name + ".gain", {width}, 1, 1)),
      shift_(parameters.add(name + ".shift", {width}, 0, 0)) {}

Tensor addEmbeddings(Parameters& parameters, const std::string& name, std::int64_t rows,
                     std::int64_t width, double spread) {
    return parameters.add(name, {rows, width}, -spread, spread, embeddingRate);
}

void History::append(const Tensor& rows) {
    const std::int64_t end = size_ + rows.size(0);
    if (!rows_.defined() || end > rows_.size(0)) {
        const Tensor old = std::exchange(rows_, at::empty({4 * end, rows.size(1)}));
        if (old.defined()) rows_.narrow(0, 0, size_).copy_(old.narrow(0, 0, size_));
    }
    rows_.slice(0, size_, end).copy_(rows);
    size_ = end;
}

Blocks::Blocks(Parameters& parameters, std::string name, const ParserConfig& config)
    : name_(std::move(name)), config_(config) {
    norms_.emplace_back(parameters, name_ + ".norm0", config.width);
}

template <typename Kind, typename... Arguments>
void Blocks::add(Parameters& parameters, Arguments... arguments) {
    blocks_.push_back(std::make_unique<Kind>(
        parameters, fmt::format("{}.block{}", name_, blocks_.size()), config_, arguments...));
    norms_.emplace_back(parameters, fmt::format("{}.norm{}", name_, blocks_.size()), config_.width);
}

Blocks Blocks::encoder(Parameters& parameters, const ParserConfig& config) {
    Blocks blocks(parameters, "reader", config);
    for (std::int64_t layer = 0; layer < config.encoderLayers; ++layer) {
        if (config.isGraph()) {
            blocks.add<Attention>(parameters, AttentionKind::Self);
            blocks.add<FeedForward>(parameters);
        } else {
            blocks.add<Lstm>(parameters, 2);
        }
    }
    return blocks;
}

Blocks Blocks::decoder(Parameters& parameters, const ParserConfig& config) {
    Blocks blocks(parameters, "writer", config);
    for (std::int64_t layer = 0; layer < config.decoderLayers; ++layer) {
        if (config.isGraph()) {
            blocks.add<Attention>(parameters, AttentionKind::Causal);
        } else {
            blocks.add<Lstm>(parameters, 1);
        }
        blocks.add<Attention>(parameters, AttentionKind::Cross);
        if (config.isGraph()) blocks.add<FeedForward>(parameters);
    }
    return blocks;
}

std::vector<BlockState> Blocks::start(const Tensor& sources, const Pass& pass) const {
    return transformed(blocks_,
                       [&](const auto& block) { return BlockState{block->read(sources, pass)}; });
}

Tensor Blocks::operator()(Tensor rows, const Grouping& grouping, std::vector<BlockState>& states,
                          const Pass& pass) const {
    for (std::size_t at = 0; at < blocks_.size(); ++at) {
        const Tensor branch = (*blocks_[at])(norms_[at](rows), grouping, states[at], pass);
        rows = rows + dropout(branch, config_.dropout, pass.random);
    }
    return norms_.back()(rows);
}

}  // namespace tailscope
