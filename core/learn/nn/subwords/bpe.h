#pragma once

#include "core/learn/nn/subwords/subword_model.h"

namespace tailscope::subwords {

SubwordModel makeBpe(const TokenizerJson& model);

}  // namespace tailscope::subwords
