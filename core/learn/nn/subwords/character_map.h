#pragma once

#include "core/learn/nn/subwords/normalisers.h"

namespace tailscope::subwords {

/// SentencePiece's table of replacements, which is mostly NFKC.
Normaliser makeCharacterMap(const TokenizerJson& map);

}  // namespace tailscope::subwords
