#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "core/base/task.h"

// Pretrained models used without training. The functions that name a model download it if needed,
// use every core, and throw InputError for a model of the wrong kind.

namespace tailscope {

struct Likelihood {
    double logProbability = 0;  ///< Of the text's subwords, given the start-of-document token.
    std::int64_t pieces = 0;
};

/// Scores each text with a GPT-2 language model.
std::vector<Likelihood> likelihoodsOf(const std::string& model,
                                      const std::vector<std::string>& texts, const Task& task = {});

}  // namespace tailscope
