#pragma once

#include "core/learn/nn/subwords/subword_model.h"

namespace tailscope::subwords {

SubwordModel makeUnigram(const TokenizerJson& model);

}  // namespace tailscope::subwords
