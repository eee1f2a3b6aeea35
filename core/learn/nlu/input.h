#pragma once

#include <cstdint>
#include <memory>
#include <span>
#include <vector>

#include "core/text/ngrams.h"

namespace tailscope {

/// A text and its tokens.
struct Sentence {
    std::string_view text;
    std::vector<Span> tokens;
    std::vector<int> tags;  ///< Only for a training row.
};

/// Several lists of features, concatenated.
struct Bags {
    std::vector<Feature> features;
    std::vector<std::uint32_t> ends;

    /// Ends the current bag.
    void close() { ends.push_back(static_cast<std::uint32_t>(features.size())); }

    [[nodiscard]] std::size_t size() const { return ends.size(); }

    std::span<const Feature> operator[](std::size_t bag) const {
        return {features.data() + (bag == 0 ? 0 : ends[bag - 1]), features.data() + ends[bag]};
    }
};

/// A text prepared for an encoder. It holds no label and no segment, so prediction cannot see one.
struct Input {
    std::vector<Span> tokens;       ///< At least one.
    Bags pieces;                    ///< Per token: its word, shape and character n-grams.
    Bags values;                    ///< Per token: the known slot values that cover it.
    std::vector<Feature> sentence;  ///< The n-grams of the whole text.

    /// Subword ids. A pretrained encoder uses these three fields instead of the three above.
    std::vector<std::int32_t> ids;
    std::vector<std::int32_t> firstPieces;  ///< Per token: its first subword's index in `ids`.
    std::shared_ptr<const void> states;     ///< The cached output of the frozen layers.
    bool isCutShort = false;

    std::vector<float> vector;  ///< The row's own, for the encoder `vectors`.

    /// If each segment's model has its own vocabulary: one input per model. Only `tokens` and
    /// `isCutShort` are then set above.
    std::vector<Input> bySegment;
};

using Inputs = std::vector<const Input*>;

}  // namespace tailscope
