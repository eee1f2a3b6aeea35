#include "core/learn/nlu/encoders/own_vectors.h"
#include "core/learn/nlu/encoders/pretrained.h"
#include "core/learn/nlu/encoders/tiny.h"

namespace tailscope {

std::unique_ptr<Vocabulary> learnVocabulary(const EncoderSettings& settings,
                                            const std::vector<Sentence>& training,
                                            const Task& task) {
    if (settings.name == vectorsEncoder) return learnOwnVectors(training, task);
    return isPretrained(settings.name) ? learnPretrainedVocabulary(settings, training, task)
                                       : learnTinyVocabulary(training, task);
}

std::unique_ptr<Vocabulary> loadVocabulary(const EncoderSettings& settings,
                                           const TensorMap& saved) {
    if (settings.name == vectorsEncoder) return loadOwnVectors(saved);
    return isPretrained(settings.name) ? loadPretrainedVocabulary(settings, saved)
                                       : loadTinyVocabulary(saved);
}

bool hasCuda() {
    return at::hasCUDA();
}

}  // namespace tailscope
