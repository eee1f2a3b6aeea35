#pragma once

#include "core/learn/nlu/encoders/encoder.h"

namespace tailscope {

/// The encoder `vectors`. The text of each of its sentences is JSON, as `vectorIn` reads it.
std::unique_ptr<Vocabulary> learnOwnVectors(const std::vector<Sentence>& training,
                                            const Task& task);
std::unique_ptr<Vocabulary> loadOwnVectors(const TensorMap& saved);

}  // namespace tailscope
