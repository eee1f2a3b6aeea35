#pragma once

#include "core/learn/nlu/encoders/encoder.h"

namespace tailscope {

std::unique_ptr<Vocabulary> learnTinyVocabulary(const std::vector<Sentence>& training,
                                                const Task& task);
std::unique_ptr<Vocabulary> loadTinyVocabulary(const TensorMap& saved);

}  // namespace tailscope
