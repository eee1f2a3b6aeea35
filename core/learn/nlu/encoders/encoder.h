#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/learn/nn/tensor/layers.h"
#include "core/learn/nn/tensor/safetensors.h"
#include "core/learn/spec/encoder_choice.h"

namespace tailscope {

struct Encoding {
    Tensor sentences;  ///< A row for each input.
    Tensor tokens;     ///< A row for each token, packed. Undefined unless tokens were asked for.
};

/// The network that turns inputs into vectors. A method puts its heads on one, or on several.
class Encoder {
public:
    virtual ~Encoder() = default;

    [[nodiscard]] virtual std::int64_t sentenceWidth() const = 0;
    [[nodiscard]] virtual std::int64_t tokenWidth() const = 0;

    /// Training passes the generator for its dropout; prediction passes none.
    virtual Encoding encode(const Inputs& inputs, const Packing& packing, Random* random) const = 0;
};

/// Turns text into an encoder's input. It also builds the encoder, whose table sizes it decides.
class Vocabulary {
public:
    virtual ~Vocabulary() = default;

    [[nodiscard]] virtual Input read(const Sentence& sentence) const = 0;

    /// Finishes the inputs from `read`, with the work that is faster in batches.
    virtual void complete(std::span<Input> /*inputs*/, const Task& /*task*/) const {}

    /// Adds parameters whose names start with `name`.
    virtual std::unique_ptr<Encoder> makeEncoder(Parameters& parameters, const std::string& name,
                                                 bool withTokens) const = 0;

    [[nodiscard]] virtual TensorMap save() const = 0;

    /// The pretrained model's folder, which a saved model needs beside it. Empty if there is none.
    [[nodiscard]] virtual std::filesystem::path pretrainedFolder() const { return {}; }
};

/// The encoder's part of a resolved spec.
struct EncoderSettings {
    std::string name;
    std::string tune;
    std::string device;
    bool bf16 = false;
    bool withTokens = false;
    bool isBare = false;  ///< A frozen encoder gives its features directly, with no head on top.
    bool int8 = false;

    static EncoderSettings of(const RunSpec& spec) {
        return {spec.encoder, spec.tune, spec.device, spec.precision == "bf16"};
    }
};

std::unique_ptr<Vocabulary> learnVocabulary(const EncoderSettings& settings,
                                            const std::vector<Sentence>& training,
                                            const Task& task);
std::unique_ptr<Vocabulary> loadVocabulary(const EncoderSettings& settings, const TensorMap& saved);

}  // namespace tailscope
