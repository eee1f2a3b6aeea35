#pragma once

#include <string_view>

#include "core/learn/nn/subwords/tokenizer_json.h"

// From the bytes of a SentencePiece model: the normaliser, splitter and vocabulary that each
// family's published tokenizer.json has. SentencePiece's own encoder gives other offsets than
// Transformers does, so only the file is read.

namespace tailscope::subwords {

TokenizerJson describeAlbert(std::string_view model, const TokenizerJson& settings);
TokenizerJson describeXlmRoberta(std::string_view model);

}  // namespace tailscope::subwords
