#pragma once

#include <functional>
#include <vector>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"
#include "core/learn/nn/subwords/trie.h"

// The steps of a tokenizer, each made from its part of the description. The makers throw
// Unsupported, Damaged, or the JSON library's exceptions.

namespace tailscope::subwords {

using Normaliser = std::function<void(CodePoints&)>;

Normaliser makeNormaliser(const TokenizerJson& description);

/// SentencePiece's table of replacements, which is mostly NFKC.
Normaliser makeCharacterMap(const TokenizerJson& map);

/// Hands over the words of a text, none of them empty. No piece reaches across two words.
using WordSink = std::function<void(CodePointView)>;
using PreTokenizer = std::function<void(CodePointView, const WordSink&)>;

PreTokenizer makePreTokenizer(const TokenizerJson& description);

/// What byte-level vocabularies write for a space.
constexpr char32_t byteLevelSpace = U'Ġ';

/// Appends the pieces of a word in order; their lengths add up to the word's. A piece whose id is
/// `none` is left out of the result.
using SubwordModel = std::function<void(CodePointView, std::vector<Trie::Match>&)>;

SubwordModel makeWordPiece(const TokenizerJson& model);
SubwordModel makeBpe(const TokenizerJson& model);
SubwordModel makeUnigram(const TokenizerJson& model);

/// From an object that gives each piece's id.
Trie vocabularyFrom(const TokenizerJson& pieces);

}  // namespace tailscope::subwords
