// The features of `tiny`. A token has its word, its shape, its character n-grams (which cover
// unseen words) and the known slot values that cover it. The sentence also has a TF-IDF bag of
// n-grams.

#include <cmath>

#include "core/base/hash.h"
#include "core/learn/nlu/encoders/slot_lexicon.h"
#include "core/learn/nlu/encoders/tiny.h"

namespace tailscope {
namespace {

enum Salt : std::uint8_t { Word = 11, Shape };

constexpr float valueWeight = 0.7F;
constexpr std::size_t mostFeatures = 300'000;  // For each table; bounds the model at about 150 MB.

/// The word shape: digits, capitals and whether the token is joined to the one before it.
std::uint64_t shapeHash(const Sentence& sentence, std::size_t position, std::string_view folded) {
    const Span token = sentence.tokens[position];
    const std::string_view text = token.of(sentence.text);
    const bool joined = position > 0 && sentence.tokens[position - 1].end == token.begin;
    const bool number = !text.empty() && text[0] >= '0' && text[0] <= '9';
    const std::size_t digits = number ? std::min<std::size_t>(text.size(), 5) : 0;
    const bool capital = position > 0 && text != folded;
    return stableHash(std::to_string(4 * digits + (joined ? 2 : 0) + (capital ? 1 : 0)), Shape);
}

/// The word, its shape, and then its character n-grams.
Hashes tokenHashes(const Sentence& sentence, std::size_t position) {
    const std::string word = foldCase(sentence.tokens[position].of(sentence.text));
    Hashes hashes{stableHash(word, Word), shapeHash(sentence, position, word)};
    addCharacterGrams(word, 3, 4, hashes);
    return hashes;
}

class TinyVocabulary : public Vocabulary {
public:
    TinyVocabulary(SlotLexicon lexicon, FeatureIndex pieces, FeatureIndex grams)
        : lexicon_(std::move(lexicon)), pieces_(std::move(pieces)), grams_(std::move(grams)) {}

    [[nodiscard]] Input read(const Sentence& sentence) const override {
        const std::vector<Hashes> values = lexicon_.match(sentence);
        Input input{.tokens = sentence.tokens,
                    .sentence = grams_.weigh(sentenceGrams(sentence.text, sentence.tokens))};
        for (std::size_t position = 0; position < sentence.tokens.size(); ++position) {
            const Hashes hashes = tokenHashes(sentence, position);
            const float spelling = 1 / std::sqrt(static_cast<float>(hashes.size()) - 1);
            const auto add = [this](Bags& bags, std::span<const std::uint64_t> some, float weight) {
                for (const std::uint64_t hash : some) {
                    if (const auto row = pieces_.rowOf(hash); row >= 0)
                        bags.features.push_back({row, weight});
                }
                bags.close();
            };
            // The network expects the word first in the bag, so an unknown one gets weight 0.
            const std::int32_t word = pieces_.rowOf(hashes[0]);
            input.pieces.features.push_back(word < 0 ? Feature{0, 0} : Feature{word, 1});
            add(input.pieces, std::span(hashes).subspan(1), spelling);
            add(input.values, values[position], valueWeight);
        }
        return input;
    }

    std::unique_ptr<Encoder> makeEncoder(Parameters& parameters, const std::string& name,
                                         bool withTokens) const override {
        return makeTinyNetwork(parameters, name, pieces_, grams_, withTokens);
    }

    [[nodiscard]] TensorMap save() const override {
        return {{"lexicon", tensorOf(lexicon_.numbers())},
                {"pieces", tensorOf(pieces_.numbers())},
                {"grams", tensorOf(grams_.numbers())}};
    }

private:
    SlotLexicon lexicon_;
    FeatureIndex pieces_;
    FeatureIndex grams_;
};

}  // namespace

std::unique_ptr<Vocabulary> learnTinyVocabulary(const std::vector<Sentence>& training,
                                                const Task& task) {
    SlotLexicon lexicon(training);
    FeatureIndex::Builder pieces;
    FeatureIndex::Builder grams;
    for (const Sentence& sentence : training) {
        task.throwIfStopped();
        for (std::size_t position = 0; position < sentence.tokens.size(); ++position) {
            pieces.add(tokenHashes(sentence, position));
        }
        for (const Hashes& values : lexicon.match(sentence)) pieces.add(values);
        grams.add(sentenceGrams(sentence.text, sentence.tokens));
    }
    return std::make_unique<TinyVocabulary>(std::move(lexicon), pieces.finish(1, mostFeatures),
                                            grams.finish(1, mostFeatures));
}

std::unique_ptr<Vocabulary> loadTinyVocabulary(const TensorMap& saved) {
    const auto numbers = [&saved](const char* name) {
        return elementsOf<const std::int64_t>(saved.at(name));
    };
    return std::make_unique<TinyVocabulary>(SlotLexicon(numbers("lexicon")),
                                            FeatureIndex::fromNumbers(numbers("pieces")),
                                            FeatureIndex::fromNumbers(numbers("grams")));
}

}  // namespace tailscope
