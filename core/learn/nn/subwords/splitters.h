#pragma once

#include <functional>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"

namespace tailscope::subwords {

/// Receives the words of a text, none of them empty. A piece never spans two words.
using WordSink = std::function<void(CodePointView)>;
using PreTokenizer = std::function<void(CodePointView, const WordSink&)>;

/// Throws Unsupported, Damaged, or the JSON library's exceptions.
PreTokenizer makePreTokenizer(const TokenizerJson& description);

/// What byte-level vocabularies write for a space.
constexpr char32_t byteLevelSpace = U'Ġ';

}  // namespace tailscope::subwords
