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

/// Lists of features, end to end.
struct Bags {
    std::vector<Feature> features;
    std::vector<std::uint32_t> ends;

    /// Ends the bag that features were being added to.
    void close() { ends.push_back(static_cast<std::uint32_t>(features.size())); }

    [[nodiscard]] std::size_t size() const { return ends.size(); }

    std::span<const Feature> operator[](std::size_t bag) const {
        return {features.data() + (bag == 0 ? 0 : ends[bag - 1]), features.data() + ends[bag]};
    }
};

/// A text as an encoder reads it. It holds no label and no segment, so prediction cannot see one.
struct Input {
    std::vector<Span> tokens;       ///< At least one.
    Bags pieces;                    ///< A bag for each token.
    Bags values;                    ///< Likewise: the known slot values that cover the token.
    std::vector<Feature> sentence;  ///< Of the text as a whole.

    /// A pretrained encoder has these in place of those three.
    std::vector<std::int32_t> ids;
    std::vector<std::int32_t> firstPieces;  ///< For each token, a place in `ids`.
    std::shared_ptr<const void> states;     ///< What its frozen layers made of them.
    bool isCutShort = false;

    /// In place of all but the tokens, where each segment's model has a vocabulary of its own: the
    /// text as each of them reads it.
    std::vector<Input> bySegment;
};

using Inputs = std::vector<const Input*>;

}  // namespace tailscope
