// The two networks that stand on a pretrained model. Both tag a token by its first piece.

#include "core/learn/encoders/pretrained.h"
#include "core/learn/encoders/tag_blocks.h"

namespace tailscope {
namespace {

constexpr std::int64_t headWidth = 128;
constexpr double outputDropout = 0.1;

/// In a batch whose inputs have so many rows each: the first row of each input, and then, after
/// `skipped` rows of its input, the row of each token.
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

/// As in both papers, the sentence is its opening piece.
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

std::unique_ptr<Encoder> makeTunedEncoder(Stack stack, std::optional<Embeddings> embeddings,
                                          const FrozenLayers* frozen, std::int64_t width,
                                          bool withTokens) {
    return std::make_unique<TunedEncoder>(std::move(stack), std::move(embeddings), frozen, width,
                                          withTokens);
}

}  // namespace tailscope
