#pragma once

#include <functional>
#include <vector>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"
#include "core/learn/nn/subwords/trie.h"

// The steps of a tokenizer, each made from its part of the description. The makers throw
// Unsupported, Damaged, or the JSON library's exceptions.

namespace tailscope::subwords {

using Normaliser = std::function<void(Letters&)>;

Normaliser makeNormaliser(const Description& description);

/// SentencePiece's table of replacements, which is mostly NFKC.
Normaliser makeCharacterMap(const Description& map);

/// Hands over the words of a text, none of them empty. No piece reaches across two words.
using WordSink = std::function<void(LetterView)>;
using Splitter = std::function<void(LetterView, const WordSink&)>;

Splitter makeSplitter(const Description& description);

/// What byte-level vocabularies write for a space.
constexpr char32_t byteLevelSpace = U'Ġ';

/// Appends the pieces of a word in order; their lengths add up to the word's. A piece whose id is
/// `none` is left out of the result.
using Cutter = std::function<void(LetterView, std::vector<Trie::Match>&)>;

Cutter makeWordPiece(const Description& model);
Cutter makeBpe(const Description& model);
Cutter makeUnigram(const Description& model);

/// From an object that gives each piece's id.
Trie vocabularyFrom(const Description& pieces);

}  // namespace tailscope::subwords
