#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// Splits text into the tokens that a model tags. A slot can end inside a word, as a place does
/// before a Korean particle, so the beginnings and endings that the training slots part from their
/// words more often than not become tokens of their own.
struct WordSplitter {
    std::set<std::string> prefixes;  ///< Both case folded.
    std::set<std::string> suffixes;

    static WordSplitter learn(const Dataset& dataset, const Rows& rows);

    /// At least one token; text with none gets an empty one.
    [[nodiscard]] std::vector<Span> cut(std::string_view text) const;
};

}  // namespace tailscope
