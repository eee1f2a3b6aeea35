#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <vector>

#include "core/base/task.h"

// What pretrained models say of texts as they are, with no training. Those that name a model
// download it if need be, use every core, and throw InputError for a model of the wrong kind.

namespace tailscope {

/// A vector of length 1 for each text, end to end.
struct TextVectors {
    std::size_t width = 0;
    std::vector<float> values;
};

/// The mean of the encoder's last layer over each text's pieces. Cached on disk.
TextVectors embedTexts(const std::string& encoder, const std::vector<std::string>& texts,
                       const Task& task = {});

/// Each vector on the first two principal components of them all.
std::vector<std::array<float, 2>> projectByPca(const TextVectors& vectors);

struct Likelihood {
    double logProbability = 0;  ///< Of the text's pieces, after the one that starts a document.
    std::int64_t pieces = 0;
};

/// Under a GPT-2 model.
std::vector<Likelihood> likelihoodsOf(const std::string& model,
                                      const std::vector<std::string>& texts, const Task& task = {});

}  // namespace tailscope
