#pragma once

#include <cstdint>
#include <span>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "core/text/unicode.h"

// Text as bags of hashed features. Saved models hold these hashes, so they may never change.

namespace tailscope {

using Hashes = std::vector<std::uint64_t>;

/// Adds the word's character n-grams of lengths `shortest` to `longest`, with its boundaries
/// marked.
void addCharacterGrams(std::string_view word, std::size_t shortest, std::size_t longest,
                       Hashes& hashes);

/// A text's distinct words, word bigrams and character 3- to 5-grams, case folded.
Hashes sentenceGrams(std::string_view text, std::span<const Span> words);

/// The same without the character n-grams.
Hashes wordGrams(std::string_view text, std::span<const Span> words);

/// A row of an embedding table, and its weight.
struct Feature {
    std::int32_t row = 0;
    float weight = 1;
};

/// Numbers the features that occur in enough documents.
class FeatureIndex {
public:
    struct Entry {
        std::uint64_t hash = 0;
        std::int64_t documents = 0;
    };

    /// Counts one document; a hash that it repeats counts each time.
    class Builder {
    public:
        void add(const Hashes& document);
        /// Keeps the `most` most frequent features that occur in at least `fewest` documents.
        [[nodiscard]] FeatureIndex finish(std::int64_t fewest, std::size_t most) const;

    private:
        std::unordered_map<std::uint64_t, std::int64_t> counts_;
        std::int64_t documents_ = 0;
    };

    FeatureIndex(std::vector<Entry> entries, std::int64_t documents);

    /// As a saved model stores it. Throws Error if `numbers` is empty.
    static FeatureIndex fromNumbers(std::span<const std::int64_t> numbers);
    [[nodiscard]] std::vector<std::int64_t> numbers() const;

    /// By row, commonest first.
    [[nodiscard]] const std::vector<Entry>& entries() const { return entries_; }
    [[nodiscard]] std::int64_t documents() const { return documents_; }

    /// -1 for a feature that has no row.
    [[nodiscard]] std::int32_t rowOf(std::uint64_t hash) const;

    /// The known features, weighted by inverse document frequency and scaled to length 1.
    [[nodiscard]] std::vector<Feature> weigh(const Hashes& hashes) const;

private:
    std::vector<Entry> entries_;
    std::int64_t documents_;
    std::vector<float> rarities_;
    std::vector<std::int32_t> slots_;  ///< Open addressing over `entries_`; -1 is empty.
};

}  // namespace tailscope
