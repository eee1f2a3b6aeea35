#include "core/learn/parser/lexicon.h"

#include <deque>
#include <map>

#include <nlohmann/json.hpp>

#include "core/learn/parser/grammar/word_vectors.h"

namespace tailscope {
namespace {

constexpr std::int64_t leastCount = 2;

/// This many frequent words' vectors are kept as well, to cover words that training never saw.
constexpr std::size_t commonVectors = 50'000;

/// The root mean square that a file's vectors are scaled to.
constexpr double vectorScale = 0.5;

/// The sources' turns as sentences, with single spaces between the words.
class Turns {
public:
    void add(const parsing::Source& source) {
        for (std::size_t turn = 1; turn < source.starts.size(); ++turn) {
            std::string& text = texts_.emplace_back();
            std::vector<Span> tokens;
            for (int at = source.starts[turn - 1] + 1; at < source.starts[turn]; ++at) {
                if (!text.empty()) text += ' ';
                tokens.push_back({text.size(), text.size() + source.words[at].text.size()});
                text += source.words[at].text;
            }
            sentences.push_back({text, std::move(tokens)});
        }
    }

    std::vector<Sentence> sentences;

private:
    std::deque<std::string> texts_;
};

std::int64_t rowOf(const std::unordered_map<std::string, std::int64_t>& index,
                   const std::string& word) {
    const auto found = index.find(word);
    return found == index.end() ? 0 : found->second;
}

std::unordered_map<std::string, std::int64_t> indexOf(const std::vector<std::string>& words) {
    std::unordered_map<std::string, std::int64_t> index;
    for (const std::string& word : words) index.emplace(word, std::ssize(index) + 1);
    return index;
}

std::vector<std::string> wordsOf(const std::unordered_map<std::string, std::int64_t>& index) {
    std::vector<std::string> words(index.size());
    for (const auto& [word, row] : index) words[row - 1] = word;
    return words;
}

}  // namespace

Lexicon::Lexicon(std::span<const parsing::TrainingExample> examples,
                 const std::filesystem::path& vectors, const EncoderSettings& encoder,
                 const Task& task)
    : counts_{0} {
    std::map<std::string, std::int64_t> counts;
    for (const parsing::TrainingExample& example : examples) {
        for (const parsing::SourceWord& word : example.source.words) ++counts[word.folded];
    }
    for (const auto& [word, count] : counts) {
        if (count < leastCount) continue;
        words_[word] = std::ssize(counts_);
        counts_.push_back(count);
    }
    if (!vectors.empty()) {
        const parsing::WordVectors read = parsing::readWordVectors(
            vectors, commonVectors,
            [&counts](const std::string& word) { return counts.contains(word); }, task);
        vectorRows_ = indexOf(read.words);
        const Tensor rows = tensorOf(read.values).view({std::ssize(read.words), -1});
        const Tensor scaled = rows * (vectorScale / (rows.square().mean().sqrt() + 1e-12));
        vectors_ = at::cat({at::zeros({1, rows.size(1)}), scaled}).to(at::kHalf);
    }
    if (!isPretrained(encoder.name)) return;
    Turns turns;
    for (const parsing::TrainingExample& example : examples) turns.add(example.source);
    pretrained_ = learnVocabulary(encoder, turns.sentences, task);
}

Lexicon::Lexicon(const Json& saved, const TensorReader& file, const EncoderSettings& encoder)
    : words_(indexOf(saved.at("words"))),
      counts_(saved.at("counts").get<std::vector<std::int64_t>>()),
      vectorRows_(indexOf(saved.at("vectors"))) {
    if (!vectorRows_.empty()) vectors_ = file.read("vectors");
    if (isPretrained(encoder.name))
        pretrained_ = loadVocabulary(encoder, file.under("vocabulary."));
}

Json Lexicon::save(TensorFile& file) const {
    if (vectors_.defined()) file.tensors["vectors"] = vectors_;
    if (pretrained_) file.add("vocabulary.", pretrained_->save());
    return {{"words", wordsOf(words_)}, {"counts", counts_}, {"vectors", wordsOf(vectorRows_)}};
}

std::vector<ParserInput> Lexicon::read(std::vector<parsing::Source> sources,
                                       const Task& task) const {
    std::vector<ParserInput> inputs;
    inputs.reserve(sources.size());
    std::vector<Input> allTurns;
    for (parsing::Source& source : sources) {
        task.throwIfStopped();
        ParserInput& input = inputs.emplace_back(std::move(source));
        for (const parsing::SourceWord& word : input.source.words) {
            input.words.push_back(rowOf(words_, word.folded));
            if (vectors_.defined()) input.vectors.push_back(rowOf(vectorRows_, word.folded));
        }
        if (!pretrained_) continue;
        Turns turns;
        turns.add(input.source);
        for (const Sentence& turn : turns.sentences) allTurns.push_back(pretrained_->read(turn));
    }
    if (!pretrained_) return inputs;
    pretrained_->complete(allTurns, task);
    auto next = std::make_move_iterator(allTurns.begin());
    for (ParserInput& input : inputs) {
        const auto first = std::exchange(next, next + std::ssize(input.source.starts) - 1);
        input.turns.assign(first, next);
    }
    return inputs;
}

}  // namespace tailscope
