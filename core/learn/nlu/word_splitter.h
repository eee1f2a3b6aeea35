#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// Splits text into the tokens that a model tags. A slot can end inside a word, as a place name
/// does before a Korean particle. So a prefix or suffix becomes a token of its own if slot
/// boundaries in the training data split it off more often than not.
struct WordSplitter {
    std::set<std::string> prefixes;  ///< Case folded, as are the suffixes.
    std::set<std::string> suffixes;

    static WordSplitter learn(const Dataset& dataset, const Rows& rows);

    /// Returns at least one token, which is empty for blank text.
    [[nodiscard]] std::vector<Span> cut(std::string_view text) const;
};

}  // namespace tailscope
