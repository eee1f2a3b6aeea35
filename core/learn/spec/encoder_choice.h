#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "core/base/task.h"
#include "core/learn/nn/transformer/config.h"
#include "core/learn/spec/run_spec.h"

// What can be known of an encoder without loading it.

namespace tailscope {

/// One of the encoders that the window offers.
struct EncoderPreset {
    Choice choice;
    std::int64_t downloadBytes = 0;
    TransformerConfig config;  ///< So that its time can be estimated before any download.
};

/// Instant, Balanced, Best and Multilingual.
std::vector<EncoderPreset> encoderPresets();
const EncoderPreset& balancedPreset();
/// It is offered for data that is not English.
const EncoderPreset& multilingualPreset();
/// A sentence that offers it.
std::string adviseMultilingual();

/// Other models that are known to work, offered as suggestions.
std::vector<Choice> suggestedEncoders();

/// Anything but `tiny` and `vectors` is a Hugging Face model's name, or a folder.
bool isPretrained(const std::string& encoder);

/// Whether the name is a pretrained encoder's local folder.
bool isEncoderFolder(const std::string& encoder);

/// The last part of the name, such as "all-MiniLM-L6-v2".
std::string shortNameOf(const std::string& encoder);

/// May download its config.json. Throws InputError.
TransformerConfig transformerConfigOf(const std::string& encoder, const Task& task = {});

/// Throws InputError for a name that is blank or not valid UTF-8.
void checkEncoderName(const std::string& encoder);

/// Throws InputError if the model is not an encoder or `tune` does not fit it. May download its
/// config.json.
void checkEncoder(const std::string& encoder, const std::string& tune, const Task& task);

/// The values of `tune` that select the few-shot learner: on the encoder as it is, or after
/// contrastive fine-tuning of its top layers.
inline constexpr auto fewShotTune = "few-shot";
inline constexpr auto contrastiveTune = "contrastive";
inline bool isFewShot(const std::string& tune) {
    return tune == fewShotTune || tune == contrastiveTune;
}

/// Throws InputError unless it is empty, all, frozen, top:N, few-shot or contrastive.
void checkTune(const std::string& tune);

/// The number of frozen layers, on top of frozen embeddings; absent when everything is fine-tuned.
/// Throws InputError if `tune` does not fit the model.
std::optional<std::int64_t> frozenLayersOf(const std::string& tune, const TransformerConfig& config,
                                           const std::string& encoder);

bool hasCuda();

}  // namespace tailscope
