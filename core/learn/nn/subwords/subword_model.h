#pragma once

#include <functional>
#include <vector>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"
#include "core/learn/nn/subwords/trie.h"

// Each model is made from its part of tokenizer.json. The functions that make one throw
// Unsupported, Damaged, or the JSON library's exceptions.

namespace tailscope::subwords {

/// Appends the pieces of a word in order; their lengths add up to the word's. A piece whose id is
/// `none` is left out of the result.
using SubwordModel = std::function<void(CodePointView, std::vector<Trie::Match>&)>;

}  // namespace tailscope::subwords
