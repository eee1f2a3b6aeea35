// Encoders built on a pretrained model. The trainable ones represent a token by its first subword.

#include "core/learn/nlu/encoders/pretrained.h"
#include "core/learn/nlu/encoders/tag_blocks.h"

namespace tailscope {
namespace {

constexpr std::int64_t headWidth = 128;
constexpr double outputDropout = 0.1;

/// Indices into a packed batch in which an input has `rowsOf(input)` rows: each input's first row,
/// then each token's row. An input's subwords start after its first `skipped` rows.
template <typename RowsOf>
Tensor rowsToRead(const Inputs& inputs, bool withTokens, std::int64_t skipped, RowsOf rowsOf) {
    std::vector<std::int64_t> rows(inputs.size());
    std::int64_t start = 0;
    for (std::size_t at = 0; at < inputs.size(); ++at) {
        rows[at] = start;
        for (std::size_t token = 0; withTokens && token < inputs[at]->tokens.size(); ++token)
            rows.push_back(start + skipped + inputs[at]->firstPieces[token]);
        start += rowsOf(*inputs[at]);
    }
    return tensorOf(rows);
}

class FrozenHead : public Encoder {
public:
    FrozenHead(Parameters& parameters, const std::string& name, const FrozenLayers& frozen,
               std::int64_t width, bool withTokens)
        : frozen_(&frozen), width_(width), hidden_(parameters, name + ".hidden", width, headWidth) {
        if (!withTokens) return;
        narrow_ = Linear(parameters, name + ".narrow", width, headWidth);
        blocks_.emplace(parameters, name, headWidth);
    }

    [[nodiscard]] std::int64_t sentenceWidth() const override { return width_ + headWidth; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return headWidth; }

    Encoding encode(const Inputs& inputs, const Packing& packing, Random* random) const override {
        const Tensor wanted =
            rowsToRead(inputs, blocks_.has_value(), 1,
                       [this](const Input& input) { return frozen_->rowsOf(input); });
        const Tensor rows =
            dropout(at::layer_norm(frozen_->statesOf(inputs).index_select(0, wanted), {width_}),
                    outputDropout, random);
        const Tensor sentences = rows.slice(0, 0, packing.sentences());
        const Tensor hidden = hidden_(sentences).relu();
        Encoding encoding{at::cat({sentences, dropout(hidden, outputDropout, random)}, 1)};
        if (blocks_) {
            encoding.tokens =
                (*blocks_)(narrow_(rows.slice(0, packing.sentences())), hidden, packing, random);
        }
        return encoding;
    }

private:
    const FrozenLayers* frozen_;
    std::int64_t width_;
    Linear hidden_;
    Linear narrow_;
    std::optional<TagBlocks> blocks_;
};

class BareFeatures : public Encoder {
public:
    BareFeatures(const FrozenLayers& frozen, std::int64_t width)
        : frozen_(&frozen), width_(width) {}

    [[nodiscard]] std::int64_t sentenceWidth() const override { return width_; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return width_; }

    Encoding encode(const Inputs& inputs, const Packing& packing,
                    Random* /*random*/) const override {
        std::vector<std::int64_t> rows;
        std::vector<std::int64_t> bags;
        std::int64_t start = 0;
        for (const Input* input : inputs) {
            bags.push_back(std::ssize(rows));
            rows.push_back(std::exchange(start, start + frozen_->rowsOf(*input)));
        }
        for (std::size_t at = 0; at < inputs.size(); ++at) {
            const std::vector<std::int32_t>& firsts = inputs[at]->firstPieces;
            const auto closing = static_cast<std::int32_t>(inputs[at]->ids.size()) - 1;
            for (std::size_t token = 0; token < firsts.size(); ++token) {
                const std::int32_t end = token + 1 < firsts.size() ? firsts[token + 1] : closing;
                bags.push_back(std::ssize(rows));
                for (auto piece = firsts[token]; piece < std::max(end, firsts[token] + 1); ++piece)
                    rows.push_back(rows[at] + 1 + piece);
            }
        }
        constexpr std::int64_t byMean = 1;
        const Tensor means = std::get<0>(at::embedding_bag(
            frozen_->statesOf(inputs), tensorOf(rows), tensorOf(bags), false, byMean));
        return {means.slice(0, 0, packing.sentences()), means.slice(0, packing.sentences())};
    }

private:
    const FrozenLayers* frozen_;
    std::int64_t width_;
};

/// As in both papers, the sentence vector is that of the opening token ([CLS]).
class TunedEncoder : public Encoder {
public:
    TunedEncoder(Stack stack, std::optional<Embeddings> embeddings, const FrozenLayers* frozen,
                 std::int64_t width, bool withTokens)
        : stack_(std::move(stack)),
          embeddings_(std::move(embeddings)),
          frozen_(frozen),
          width_(width),
          withTokens_(withTokens) {}

    [[nodiscard]] std::int64_t sentenceWidth() const override { return width_; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return width_; }

    Encoding encode(const Inputs& inputs, const Packing& packing, Random* random) const override {
        Sequences sequences;
        for (const Input* input : inputs) sequences.add(input->ids);
        const Tensor wanted = rowsToRead(inputs, withTokens_, 0,
                                         [](const Input& input) { return std::ssize(input.ids); });
        const Tensor below =
            embeddings_ ? (*embeddings_)(sequences, random) : frozen_->statesOf(inputs);
        const Tensor rows =
            dropout(stack_(below, sequences, random, wanted).cpu(), outputDropout, random);
        if (!withTokens_) return {rows};
        return {rows.slice(0, 0, packing.sentences()), rows.slice(0, packing.sentences())};
    }

private:
    Stack stack_;
    std::optional<Embeddings> embeddings_;
    const FrozenLayers* frozen_;
    std::int64_t width_;
    bool withTokens_;
};

}  // namespace

std::unique_ptr<Encoder> makeFrozenHead(Parameters& parameters, const std::string& name,
                                        const FrozenLayers& frozen, std::int64_t width,
                                        bool withTokens) {
    return std::make_unique<FrozenHead>(parameters, name, frozen, width, withTokens);
}

std::unique_ptr<Encoder> makeBareFeatures(const FrozenLayers& frozen, std::int64_t width) {
    return std::make_unique<BareFeatures>(frozen, width);
}

std::unique_ptr<Encoder> makeTunedEncoder(Stack stack, std::optional<Embeddings> embeddings,
                                          const FrozenLayers* frozen, std::int64_t width,
                                          bool withTokens) {
    return std::make_unique<TunedEncoder>(std::move(stack), std::move(embeddings), frozen, width,
                                          withTokens);
}

}  // namespace tailscope
