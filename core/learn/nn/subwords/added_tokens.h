#pragma once

#include <vector>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"
#include "core/learn/nn/subwords/trie.h"

namespace tailscope::subwords {

/// Tokens such as [MASK], which are one piece wherever a text has them.
class AddedTokens {
public:
    struct Part {
        CodePointView letters;
        std::int32_t id = none;  ///< `none` for the text between tokens.
    };

    /// `token` is an entry of "added_tokens", and `spelling` what to look for.
    void add(CodePointView spelling, const TokenizerJson& token);

    /// In order. No part is empty.
    [[nodiscard]] std::vector<Part> split(CodePointView text) const;

private:
    struct Token {
        std::int32_t id = 0;
        bool isWholeWord = false;
        bool takesSpaceBefore = false;
        bool takesSpaceAfter = false;
    };

    Trie spellings_;  ///< Its ids are indices of `tokens_`.
    std::vector<Token> tokens_;
};

}  // namespace tailscope::subwords
