#include "core/learn/nlu/encoders/pretrained.h"
#include "core/learn/nlu/encoders/tiny.h"

namespace tailscope {

std::unique_ptr<Vocabulary> learnVocabulary(const EncoderSettings& settings,
                                            const std::vector<Sentence>& training,
                                            const Task& task) {
    return isPretrained(settings.name) ? learnPretrainedVocabulary(settings, training, task)
                                       : learnTinyVocabulary(training, task);
}

std::unique_ptr<Vocabulary> loadVocabulary(const EncoderSettings& settings,
                                           const TensorMap& saved) {
    return isPretrained(settings.name) ? loadPretrainedVocabulary(settings, saved)
                                       : loadTinyVocabulary(saved);
}

bool hasCuda() {
    return at::hasCUDA();
}

}  // namespace tailscope
