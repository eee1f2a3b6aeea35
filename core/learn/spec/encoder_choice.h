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

/// One of the three that the window offers.
struct EncoderPreset {
    Choice choice;
    std::int64_t downloadBytes = 0;
    TransformerConfig config;  ///< So that its time can be estimated before any download.
};

/// Instant, Balanced and Best.
std::vector<EncoderPreset> encoderPresets();

/// Other models that are known to work, to suggest.
std::vector<Choice> suggestedEncoders();

/// Anything but `tiny` is a Hugging Face model's name, or a folder.
bool isPretrained(const std::string& encoder);

/// A pretrained encoder that is on this disk.
bool isEncoderFolder(const std::string& encoder);

/// "all-MiniLM-L6-v2".
std::string shortNameOf(const std::string& encoder);

/// May download its config.json. Throws InputError.
TransformerConfig transformerConfigOf(const std::string& encoder, const Task& task = {});

/// Throws InputError for a name that is blank, or not text.
void checkEncoderName(const std::string& encoder);

/// Throws InputError for a model that is no encoder, or cannot be tuned so. May download its
/// config.json.
void checkEncoder(const std::string& encoder, const std::string& tune, const Task& task);

/// Throws InputError unless it is empty, all, frozen or top:N.
void checkTune(const std::string& tune);

/// The layers that do not learn, over embeddings that do not either; absent when everything does.
/// Throws InputError for a model that cannot be tuned so.
std::optional<std::int64_t> frozenLayersOf(const std::string& tune, const TransformerConfig& config,
                                           const std::string& encoder);

bool hasCuda();

}  // namespace tailscope
