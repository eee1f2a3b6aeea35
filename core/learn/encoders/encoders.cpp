#include <array>

#include "core/learn/encoders/tiny.h"
#include "core/learn/table.h"

namespace tailscope {
namespace {

struct EncoderKind {
    ChoiceText choice;
    std::unique_ptr<Vocabulary> (*learn)(const std::vector<Sentence>&, const Task&);
    std::unique_ptr<Vocabulary> (*load)(const TensorMap&);
};

constexpr std::array encoders{
    EncoderKind{
        {"tiny", "Tiny", "A small network over words and their spelling, trained from scratch."},
        learnTinyVocabulary,
        loadTinyVocabulary},
};

}  // namespace

std::vector<Choice> encoderChoices() {
    return choicesOf(encoders);
}

std::unique_ptr<Vocabulary> learnVocabulary(const std::string& encoder,
                                            const std::vector<Sentence>& training,
                                            const Task& task) {
    return rowNamed(encoders, "encoder", encoder).learn(training, task);
}

std::unique_ptr<Vocabulary> loadVocabulary(const std::string& encoder, const TensorMap& saved) {
    return rowNamed(encoders, "encoder", encoder).load(saved);
}

}  // namespace tailscope
