#pragma once

#include "core/learn/nlu/input.h"
#include "core/learn/nn/subwords/tokenizer.h"

namespace tailscope {

/// Sets `ids`, at most `longest` of them, and for each token its first piece. Where tokens will be
/// tagged and a piece would cover several, as in Japanese, the text is cut between them first. A
/// token with no piece, past the end or invisible, points at the closing one.
Input tokenizeInput(const Tokenizer& tokenizer, const Sentence& sentence, std::size_t longest,
                    bool forTags);

}  // namespace tailscope
