#pragma once

#include <filesystem>
#include <string>

#include "core/learn/nlu/predictor.h"

// Fine-tuned classifiers in the layout of the Transformers library, in and out.

namespace tailscope {

/// A sequence or a token classifier, by its folder or its name on the hub. A token classifier in
/// the subfolder `slots` gives a sequence classifier its slots. Throws InputError.
IntentModelPtr loadClassifier(const std::string& name, const Task& task = {},
                              Precision precision = Precision::Fp32);

/// Writes a trained model in that layout. Throws InputError, before it writes anything, unless the
/// model is a fine-tuned encoder with the plain heads.
void saveAsTransformers(const std::filesystem::path& weights, const std::filesystem::path& folder);

}  // namespace tailscope
