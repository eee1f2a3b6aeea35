#include "core/learn/encoders/tiny_network.h"

#include "core/learn/knob.h"

namespace tailscope {
namespace {

#define pieceWidth static_cast<std::int64_t>(K("PW", 64))
#define gramWidth static_cast<std::int64_t>(K("GW", 64))
#define hiddenWidth static_cast<std::int64_t>(K("HW", 128))

class TinyNetwork : public Encoder {
public:
    TinyNetwork(Parameters& parameters, const std::string& name, const FeatureIndex& pieces,
                const FeatureIndex& grams, bool withTokens)
        : pieceIndex_(&pieces),
          pieces_(&parameters.addTable(name + ".pieces", {std::ssize(pieces.entries()), pieceWidth}, K("PI", 0.1), K("PR", 50))),
          grams_(&parameters.addTable(name + ".grams", {std::ssize(grams.entries()), gramWidth}, 0, K("GR", 100))),
          phrases_(parameters, name + ".phrases", 3 * pieceWidth, hiddenWidth) {
        if (!withTokens) return;
        context_ = Linear(parameters, name + ".context", sentenceWidth(), hiddenWidth);
        for (int block = 0; block < K("NB", 2); ++block) {
            blocks_.emplace_back(parameters, name + ".block" + std::to_string(block), 3 * hiddenWidth, hiddenWidth);
        }
    }

    [[nodiscard]] std::int64_t sentenceWidth() const override { return hiddenWidth + gramWidth; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return hiddenWidth; }

    Encoding encode(const Inputs& inputs, const Packing& packing, Random* random) const override {
        const Tensor words = dropout(pieces_->sum(pieceBags(inputs, random)), K("D1", 0.25), random);
        const Tensor phrases = phrases_(packing.windows(words, 1)).relu();
        Tensor deep = packing.maxima(phrases);
        Tensor wide = grams_->sum(gramBags(inputs, random));
        if (random != nullptr && K("BD", 0) > 0) {
            const Tensor keep = at::ones({2, packing.sentences(), 1});
            for (std::int64_t row = 0; row < packing.sentences(); ++row) {
                if (random->uniform() < K("BD", 0)) {
                    const auto which = random->uniform() < K("BW", 0.5) ? 1 : 0;
                    elementsOf(keep)[which * packing.sentences() + row] = 0;
                    elementsOf(keep)[(1 - which) * packing.sentences() + row] = 2;
                }
            }
            deep = deep * keep[0];
            wide = wide * keep[1];
        }
        Encoding encoding{.sentences = dropout(at::cat({deep, wide}, 1), K("D2", 0.3), random)};
        if (blocks_.empty()) return encoding;

        Tensor tokens = phrases + context_(encoding.sentences).index_select(0, packing.owners());
        int index = 0;
        for (const Linear& block : blocks_) {
            const std::int64_t reach = K("RE", 1) == 1 ? (1 << index++) : K("RE", 1) == 2 ? 2 - index++ % 2 : 1;
            tokens = tokens + block(packing.windows(dropout(at::layer_norm(tokens, {hiddenWidth}), K("D3", 0.2), random), reach)).relu();
        }
        encoding.tokens = dropout(at::layer_norm(tokens, {hiddenWidth}), K("D4", 0.2), random);
        return encoding;
    }

private:
    Bags pieceBags(const Inputs& inputs, Random* random) const {
        Bags bags;
        for (const Input* input : inputs) {
            for (std::size_t token = 0; token < input->tokens.size(); ++token) {
                const std::span<const Feature> features = input->pieces[token];
                if (random == nullptr || random->uniform() >= K("TD", 0.03))
                for (const Feature& feature : features) {
                    if (random != nullptr) {
                        const auto seen = static_cast<double>(pieceIndex_->entries()[feature.row].documents);
                        const bool word = &feature == features.data();
                        const double alpha = word ? K("WA", 1) : K("CA", 1);
                        if (random->uniform() < (word ? K("WP", 0.05) : K("CP", 0.05)) + alpha / (alpha + seen)) continue;
                    }
                    bags.features.push_back(feature);
                }
                bags.close();
            }
        }
        return bags;
    }

    static Bags gramBags(const Inputs& inputs, Random* random) {
        Bags bags;
        const auto rate = static_cast<float>(random != nullptr ? K("GD", 0.4) : 0);
        for (const Input* input : inputs) {
            for (const Feature feature : input->sentence) {
                if (random != nullptr && random->uniform() < rate) continue;
                bags.features.push_back({feature.row, feature.weight / (1 - rate)});
            }
            bags.close();
        }
        return bags;
    }

    const FeatureIndex* pieceIndex_;
    SparseTable* pieces_;
    SparseTable* grams_;
    Linear phrases_;
    Linear context_;
    std::vector<Linear> blocks_;
};

}  // namespace

std::unique_ptr<Encoder> makeTinyNetwork(Parameters& parameters, const std::string& name,
                                         const FeatureIndex& pieces, const FeatureIndex& grams,
                                         bool withTokens) {
    return std::make_unique<TinyNetwork>(parameters, name, pieces, grams, withTokens);
}

}  // namespace tailscope
