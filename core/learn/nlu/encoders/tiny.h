#pragma once

#include "core/learn/nlu/encoders/encoder.h"

namespace tailscope {

std::unique_ptr<Vocabulary> learnTinyVocabulary(const std::vector<Sentence>& training,
                                                const Task& task);
std::unique_ptr<Vocabulary> loadTinyVocabulary(const TensorMap& saved);

/// `pieces` indexes the features of tokens, the first in each bag being the word itself, and
/// `grams` those of sentences. Both must outlive the network.
std::unique_ptr<Encoder> makeTinyNetwork(Parameters& parameters, const std::string& name,
                                         const FeatureIndex& pieces, const FeatureIndex& grams,
                                         bool withTokens);

}  // namespace tailscope
