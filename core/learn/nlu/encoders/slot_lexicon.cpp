#include "core/learn/nlu/encoders/slot_lexicon.h"

#include <algorithm>
#include <map>
#include <set>

#include "core/base/hash.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

constexpr std::size_t longestValue = 12;  // Tokens.
constexpr std::uint64_t featureSalt = 21;

Hashes wordsOf(const Sentence& sentence) {
    return transformed(sentence.tokens, [&sentence](Span token) {
        return stableHash(foldCase(token.of(sentence.text)));
    });
}

std::uint64_t extend(std::uint64_t phrase, std::uint64_t word) {
    return Random::mix(phrase + word);
}

/// The value and type of each slot.
std::set<std::pair<std::uint64_t, int>> valuesOf(const Hashes& words,
                                                 const std::vector<int>& tags) {
    std::set<std::pair<std::uint64_t, int>> values;
    for (std::size_t first = 0; first < tags.size(); ++first) {
        if (tags[first] % 2 == 0) continue;
        std::uint64_t value = extend(0, words[first]);
        for (std::size_t at = first + 1; at < tags.size() && tags[at] == tags[first] + 1; ++at) {
            value = extend(value, words[at]);
        }
        values.emplace(value, tags[first] / 2);
    }
    return values;
}

}  // namespace

SlotLexicon::SlotLexicon(const std::vector<Sentence>& training) {
    // Copies of an utterance count once, so that leaving a row out leaves them all out.
    std::map<std::pair<std::uint64_t, int>, std::set<std::uint64_t>> utterances;
    for (const Sentence& sentence : training) {
        const Hashes words = wordsOf(sentence);
        std::uint64_t whole = 0;
        for (const std::uint64_t word : words) whole = extend(whole, word);
        for (const auto& value : valuesOf(words, sentence.tags)) utterances[value].insert(whole);
    }
    for (const auto& [value, all] : utterances) {
        uses_[value.first].push_back({value.second, static_cast<int>(all.size())});
    }
}

SlotLexicon::SlotLexicon(std::span<const std::int64_t> numbers) {
    for (; numbers.size() >= 3; numbers = numbers.subspan(3)) {
        uses_[numbers[0]].push_back({static_cast<int>(numbers[1]), static_cast<int>(numbers[2])});
    }
}

std::vector<std::int64_t> SlotLexicon::numbers() const {
    std::vector<std::int64_t> numbers;
    for (const auto& [value, uses] : uses_) {
        for (const Use use : uses) {
            numbers.insert(numbers.end(),
                           {static_cast<std::int64_t>(value), use.type, use.utterances});
        }
    }
    return numbers;
}

std::vector<Hashes> SlotLexicon::match(const Sentence& sentence) const {
    std::vector<Hashes> features(sentence.tokens.size());
    if (uses_.empty()) return features;
    const Hashes words = wordsOf(sentence);
    const auto own = valuesOf(words, sentence.tags);
    for (std::size_t first = 0; first < words.size(); ++first) {
        std::uint64_t value = 0;
        for (std::size_t last = first; last < std::min(words.size(), first + longestValue);
             ++last) {
            const auto found = uses_.find(value = extend(value, words[last]));
            if (found == uses_.end()) continue;
            for (const Use use : found->second) {
                const int seen = use.utterances - (own.contains({value, use.type}) ? 1 : 0);
                for (std::size_t at = first; seen > 0 && at <= last; ++at) {
                    const int place = (at == first ? 1 : 0) + (at == last ? 2 : 0);
                    features[at].push_back(
                        extend(featureSalt, 8 * use.type + (seen > 2 ? 4 : 0) + place));
                }
            }
        }
    }
    return features;
}

}  // namespace tailscope
