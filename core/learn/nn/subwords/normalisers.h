#pragma once

#include <functional>

#include "core/learn/nn/subwords/code_points.h"
#include "core/learn/nn/subwords/tokenizer_json.h"

namespace tailscope::subwords {

using Normaliser = std::function<void(CodePoints&)>;

/// Throws Unsupported, Damaged, or the JSON library's exceptions.
Normaliser makeNormaliser(const TokenizerJson& description);

}  // namespace tailscope::subwords
