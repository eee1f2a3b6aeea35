#include "core/text/ngrams.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <string>

#include "core/base/error.h"
#include "core/base/hash.h"
#include "core/base/ranges.h"

namespace tailscope {
namespace {

enum Salt : std::uint8_t { Characters = 1, Word, Pair };

constexpr std::size_t longestWord = 64;  // In characters; longer words are truncated.

}  // namespace

void addCharacterGrams(std::string_view word, std::size_t shortest, std::size_t longest,
                       Hashes& hashes) {
    const std::string marked = ' ' + std::string(word) + ' ';
    std::array<std::size_t, longestWord + 1> starts{};
    std::size_t length = 0;
    for (std::size_t offset = 0; offset < marked.size() && length < longestWord;) {
        nextCodePoint(marked, offset);
        starts.at(++length) = offset;
    }
    for (std::size_t size = shortest; size <= longest; ++size) {
        for (std::size_t at = 0; at + size <= length; ++at) {
            hashes.push_back(
                stableHash(Span{starts[at], starts[at + size]}.of(marked), Characters));
        }
    }
}

namespace {

Hashes gramsOfWords(std::string_view text, std::span<const Span> words, bool withCharacters) {
    Hashes hashes;
    std::uint64_t previous = Pair;
    for (const Span span : words) {
        const std::string word = foldCase(span.of(text));
        hashes.push_back(stableHash(word, previous));
        hashes.push_back(previous = stableHash(word, Word));
        if (withCharacters) addCharacterGrams(word, 3, 5, hashes);
    }
    hashes.push_back(stableHash("", previous));
    sortUnique(hashes);
    return hashes;
}

}  // namespace

Hashes sentenceGrams(std::string_view text, std::span<const Span> words) {
    return gramsOfWords(text, words, true);
}

Hashes wordGrams(std::string_view text, std::span<const Span> words) {
    return gramsOfWords(text, words, false);
}

void FeatureIndex::Builder::add(const Hashes& document) {
    for (const std::uint64_t hash : document) ++counts_[hash];
    ++documents_;
}

FeatureIndex FeatureIndex::Builder::finish(std::int64_t fewest, std::size_t most) const {
    std::vector<Entry> entries;
    for (const auto& [hash, documents] : counts_) {
        if (documents >= fewest) entries.push_back({hash, documents});
    }
    std::ranges::sort(entries, {},
                      [](const Entry& each) { return std::pair(-each.documents, each.hash); });
    entries.resize(std::min(entries.size(), most));
    return {std::move(entries), documents_};
}

FeatureIndex::FeatureIndex(std::vector<Entry> entries, std::int64_t documents)
    : entries_(std::move(entries)),
      documents_(documents),
      slots_(std::bit_ceil(2 * entries_.size() + 1), -1) {
    for (const Entry& entry : entries_) {
        std::size_t slot = entry.hash & (slots_.size() - 1);
        while (slots_[slot] >= 0) slot = (slot + 1) & (slots_.size() - 1);
        slots_[slot] = static_cast<std::int32_t>(rarities_.size());
        rarities_.push_back(1 + std::log(static_cast<float>(1 + documents) /
                                         static_cast<float>(1 + entry.documents)));
    }
}

FeatureIndex FeatureIndex::fromNumbers(std::span<const std::int64_t> numbers) {
    if (numbers.empty()) throw Error("The saved vocabulary is empty.");
    std::vector<Entry> entries;
    for (std::size_t at = 1; at + 1 < numbers.size(); at += 2)
        entries.push_back({static_cast<std::uint64_t>(numbers[at]), numbers[at + 1]});
    return {std::move(entries), numbers[0]};
}

std::vector<std::int64_t> FeatureIndex::numbers() const {
    std::vector<std::int64_t> numbers{documents_};
    for (const auto& [hash, documents] : entries_)
        numbers.insert(numbers.end(), {static_cast<std::int64_t>(hash), documents});
    return numbers;
}

std::int32_t FeatureIndex::rowOf(std::uint64_t hash) const {
    std::size_t slot = hash & (slots_.size() - 1);
    while (slots_[slot] >= 0 && entries_[slots_[slot]].hash != hash) {
        slot = (slot + 1) & (slots_.size() - 1);
    }
    return slots_[slot];
}

std::vector<Feature> FeatureIndex::weigh(const Hashes& hashes) const {
    std::vector<Feature> features;
    features.reserve(hashes.size());
    float squares = 0;
    for (const std::uint64_t hash : hashes) {
        const std::int32_t row = rowOf(hash);
        if (row < 0) continue;
        features.push_back({row, rarities_[row]});
        squares += rarities_[row] * rarities_[row];
    }
    for (Feature& feature : features) feature.weight /= std::sqrt(squares);
    return features;
}

}  // namespace tailscope
