// The `tiny` network.
//
//   phrases  = ReLU(convolution of width 3 over the tokens' summed features)
//   sentence = [maximum of the phrases over the tokens, sum of the sentence's n-gram rows]
//   tokens   = the phrases and that maximum, through `TagBlocks`
//
// With the linear head on top, the n-gram half is a low-rank linear classifier, which holds up on
// small data where the convolutional half does not.

#include "core/learn/nlu/encoders/tag_blocks.h"
#include "core/learn/nlu/encoders/tiny.h"

namespace tailscope {
namespace {

constexpr std::int64_t tableWidth = 64;
constexpr std::int64_t hiddenWidth = 128;
constexpr double tableRate = 100;

// Chosen on SNIPS and HWU dev rows.
constexpr double wordDropoutWithTags = 0.15;
constexpr double wordDropoutWithoutTags = 0.3;
constexpr double sentenceDropout = 0.3;
constexpr float gramDropout = 0.4F;
constexpr double hideWordRate = 0.05;
constexpr double hideValuesRate = 0.15;
constexpr double hideValueWordsRate = 0.5;

class TinyNetwork : public Encoder {
public:
    TinyNetwork(Parameters& parameters, const std::string& name, const FeatureIndex& pieces,
                const FeatureIndex& grams, bool withTokens)
        : pieceIndex_(&pieces),
          pieces_(&parameters.addTable(name + ".pieces", {std::ssize(pieces.entries()), tableWidth},
                                       0.1, tableRate)),
          grams_(&parameters.addTable(name + ".grams", {std::ssize(grams.entries()), tableWidth}, 0,
                                      tableRate)),
          phrases_(parameters, name + ".phrases", 3 * tableWidth, hiddenWidth) {
        if (withTokens) blocks_.emplace(parameters, name, hiddenWidth);
    }

    [[nodiscard]] std::int64_t sentenceWidth() const override { return hiddenWidth + tableWidth; }
    [[nodiscard]] std::int64_t tokenWidth() const override { return hiddenWidth; }

    Encoding encode(const Inputs& inputs, const Packing& packing, Random* random) const override {
        const double wordDropout = blocks_ ? wordDropoutWithTags : wordDropoutWithoutTags;
        const Tensor words = dropout(pieces_->sum(tokenBags(inputs, random)), wordDropout, random);
        const Tensor phrases = phrases_(packing.windows(words, 1)).relu();
        const Tensor maxima = packing.maxima(phrases);
        const Tensor grams = grams_->sum(gramBags(inputs, random));
        Encoding encoding{.sentences =
                              dropout(at::cat({maxima, grams}, 1), sentenceDropout, random)};
        if (blocks_) encoding.tokens = (*blocks_)(phrases, maxima, packing, random);
        return encoding;
    }

private:
    /// Word dropout, since new text has unseen words and slot values. Hides words at random, rare
    /// ones more often, and sometimes all of a sentence's gazetteer matches.
    Bags tokenBags(const Inputs& inputs, Random* random) const {
        const auto chance = [random](double share) {
            return random != nullptr && random->uniform() < share;
        };
        Bags bags;
        for (const Input* input : inputs) {
            const bool hidesValues = chance(hideValuesRate);
            const bool hidesValueWords = hidesValues && chance(hideValueWordsRate);
            for (std::size_t token = 0; token < input->tokens.size(); ++token) {
                const std::span<const Feature> pieces = input->pieces[token];
                const std::span<const Feature> values = input->values[token];
                const bool hidesWord =
                    (hidesValueWords && !values.empty()) ||
                    chance(hideWordRate + 1 / (1 + static_cast<double>(timesSeen(pieces[0]))));
                // A hidden word also loses the character n-grams that only it has.
                const std::int64_t unknownUpTo = hidesWord ? timesSeen(pieces[0]) : 0;
                for (const Feature piece : pieces) {
                    if (timesSeen(piece) > unknownUpTo) bags.features.push_back(piece);
                }
                if (!hidesValues)
                    bags.features.insert(bags.features.end(), values.begin(), values.end());
                bags.close();
            }
        }
        return bags;
    }

    [[nodiscard]] std::int64_t timesSeen(Feature feature) const {
        return pieceIndex_->entries()[feature.row].documents;
    }

    static Bags gramBags(const Inputs& inputs, Random* random) {
        const float scale = random == nullptr ? 1 : 1 / (1 - gramDropout);
        Bags bags;
        for (const Input* input : inputs) {
            // Branch-free, since the CPU could not predict a branch on a random draw.
            std::size_t kept = bags.features.size();
            bags.features.resize(kept + input->sentence.size());
            for (const Feature feature : input->sentence) {
                bags.features[kept] = {feature.row, feature.weight * scale};
                kept += random == nullptr
                            ? 1
                            : static_cast<std::size_t>(random->uniform() >= gramDropout);
            }
            bags.features.resize(kept);
            bags.close();
        }
        return bags;
    }

    const FeatureIndex* pieceIndex_;
    SparseTable* pieces_;
    SparseTable* grams_;
    Linear phrases_;
    std::optional<TagBlocks> blocks_;
};

}  // namespace

std::unique_ptr<Encoder> makeTinyNetwork(Parameters& parameters, const std::string& name,
                                         const FeatureIndex& pieces, const FeatureIndex& grams,
                                         bool withTokens) {
    return std::make_unique<TinyNetwork>(parameters, name, pieces, grams, withTokens);
}

}  // namespace tailscope
