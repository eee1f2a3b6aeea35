#include "core/learn/parser/source_encoder.h"

#include <unordered_map>

namespace tailscope {
namespace {

constexpr std::int64_t letterWidth = 16;
constexpr std::size_t longestSpelling = 24;  // In bytes.
constexpr std::int64_t endOfWord = 256;
constexpr std::int64_t positionsPerTurn = 48;

/// The base rate of word dropout; rare words are dropped more often.
constexpr double wordDropout = 0.05;

}  // namespace

SourceEncoder::SourceEncoder(Parameters& parameters, const ParserConfig& config,
                             const Lexicon& lexicon)
    : config_(config),
      lexicon_(&lexicon),
      places_(
          addEmbeddings(parameters, "places", parsing::roleCount + positionsPerTurn, config.width)),
      blocks_(Blocks::encoder(parameters, config)) {
    // With pretrained word vectors, the learned embeddings are offsets from them.
    const Tensor& vectors = lexicon.vectors();
    const std::int64_t rows = std::ssize(lexicon.counts());
    words_ = vectors.defined() ? addEmbeddings(parameters, "words", rows, vectors.size(1), 0)
                               : addEmbeddings(parameters, "words", rows, config.wordWidth);
    std::int64_t features = words_.size(1) + config.spellingWidth;
    if (config.spellingWidth > 0) {
        letters_ = addEmbeddings(parameters, "letters", endOfWord + 1, letterWidth, 1);
        filters_ = Dense(parameters, "filters", 3 * letterWidth, config.spellingWidth);
    }
    if (lexicon.pretrained() != nullptr) {
        pretrained_ = lexicon.pretrained()->makeEncoder(parameters, "encoder", true);
        features += pretrained_->tokenWidth();
    }
    narrow_ = Dense(parameters, "narrow", features, config.width);
}

Tensor SourceEncoder::wordFeatures(const ParserInputs& inputs, Random* random) const {
    std::vector<std::int64_t> rows;
    std::vector<std::int64_t> vectors;
    for (const ParserInput* input : inputs) {
        for (const std::int64_t row : input->words) {
            const double chance =
                wordDropout + 1.5 / static_cast<double>(1 + lexicon_->counts()[row]);
            rows.push_back(random != nullptr && random->uniform() < chance ? 0 : row);
        }
        vectors.insert(vectors.end(), input->vectors.begin(), input->vectors.end());
    }
    const Tensor learned = words_.index_select(0, tensorOf(rows));
    return vectors.empty()
               ? learned
               : learned + lexicon_->vectors().index_select(0, tensorOf(vectors)).to(at::kFloat);
}

Tensor SourceEncoder::spellingFeatures(const ParserInputs& inputs, const Pass& pass) const {
    std::unordered_map<std::string_view, std::int64_t> numbers;
    std::vector<std::int64_t> words;
    std::vector<std::int64_t> letters;
    std::vector<std::int64_t> lengths;
    for (const ParserInput* input : inputs) {
        for (const parsing::SourceWord& word : input->source.words) {
            const auto [number, isNew] = numbers.try_emplace(word.text, numbers.size());
            words.push_back(number->second);
            if (!isNew) continue;
            const std::string_view spelling = number->first.substr(0, longestSpelling);
            for (const char byte : spelling) letters.push_back(static_cast<unsigned char>(byte));
            letters.push_back(endOfWord);
            lengths.push_back(std::ssize(spelling) + 1);
        }
    }
    const Packing packing = Packing::ofLengths(lengths);
    const Tensor windows = packing.windows(letters_.index_select(0, tensorOf(letters)), 1);
    return packing.maxima(filters_(windows, pass)).index_select(0, tensorOf(words));
}

/// A turn's marker gets the turn's sentence vector.
Tensor SourceEncoder::pretrainedFeatures(const ParserInputs& inputs, Random* random) const {
    Inputs turns;
    for (const ParserInput* input : inputs) {
        for (const Input& turn : input->turns) turns.push_back(&turn);
    }
    const Packing packing(turns);
    const Encoding encoding = pretrained_->encode(turns, packing, random);
    std::vector<std::int64_t> order;
    for (std::int64_t turn = 0; turn < packing.sentences(); ++turn) {
        order.push_back(turn);
        for (std::int64_t word = 0; word < packing.length(turn); ++word)
            order.push_back(packing.sentences() + packing.begin(turn) + word);
    }
    const Tensor rows =
        at::cat({encoding.sentences, encoding.tokens}).index_select(0, tensorOf(order));
    return at::layer_norm(rows, {rows.size(1)});
}

Tensor SourceEncoder::placeFeatures(const ParserInputs& inputs) const {
    std::vector<std::int64_t> roles;
    std::vector<std::int64_t> places;
    for (const ParserInput* input : inputs) {
        std::int64_t place = 0;
        for (const parsing::SourceWord& word : input->source.words) {
            place = word.text.empty() ? 0 : std::min(place + 1, positionsPerTurn - 1);
            roles.push_back(static_cast<std::int64_t>(word.role));
            places.push_back(parsing::roleCount + place);
        }
    }
    const Tensor ofRoles = places_.index_select(0, tensorOf(roles));
    return config_.isGraph() ? ofRoles + places_.index_select(0, tensorOf(places)) : ofRoles;
}

EncodedSources SourceEncoder::operator()(const ParserInputs& inputs, const Pass& pass) const {
    Grouping grouping;
    for (const ParserInput* input : inputs)
        grouping.starts.push_back(grouping.starts.back() + std::ssize(input->words));
    std::vector features{wordFeatures(inputs, pass.random)};
    if (letters_.defined()) features.push_back(spellingFeatures(inputs, pass));
    if (pretrained_) features.push_back(pretrainedFeatures(inputs, pass.random));
    const Tensor rows =
        narrow_(dropout(at::cat(features, 1), config_.inputDropout, pass.random), pass) +
        placeFeatures(inputs);
    std::vector<BlockState> states = blocks_.start({}, pass);
    return {blocks_(rows, grouping, states, pass), grouping.starts};
}

}  // namespace tailscope
