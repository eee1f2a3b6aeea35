#pragma once

#include "core/learn/nn/subwords/subword_model.h"

namespace tailscope::subwords {

SubwordModel makeWordPiece(const TokenizerJson& model);

/// From an object that gives each piece's id.
Trie vocabularyFrom(const TokenizerJson& pieces);

}  // namespace tailscope::subwords
