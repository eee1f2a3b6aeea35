#pragma once

#include "core/learn/nlu/input.h"
#include "core/learn/nn/subwords/tokenizer.h"
#include "core/learn/nn/transformer/pretrained.h"

namespace tailscope {

/// Sets `ids`, at most `longest` of them, and each token's first subword. With `forTags`, where a
/// subword would span several tokens, as in Japanese, the text is first split between them. A token
/// with no subword, being truncated or invisible, points at the closing token.
Input tokenizeInput(const Tokenizer& tokenizer, const Sentence& sentence, std::size_t longest,
                    bool forTags);

/// Sets only `ids`, for the model's sentence embedding: its prompt comes first.
Input tokenizeForEmbedding(const Pretrained& model, std::string_view text);

}  // namespace tailscope
