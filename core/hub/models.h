#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "core/base/task.h"

// Pretrained models. A name is a folder or a Hugging Face repository, as OWNER/MODEL or
// OWNER/MODEL@REVISION. A model that is fully cached is used without the network. For one that is
// missing, gated or unreachable, the functions throw an InputError that says what to do.

namespace tailscope {

/// A folder with the model's config.json, tokenizer and safetensors weights.
std::filesystem::path fetchModel(const std::string& name, const Task& task = {});

/// Its config.json alone, so that an unsupported model is refused before its weights are fetched.
std::filesystem::path fetchModelConfig(const std::string& name, const Task& task = {});

/// Whether it was trained to embed sentences, as its pooling file shows. It fetches no weights.
bool isSentenceModel(const std::string& name, const Task& task = {});

/// What `fetchModel` would return, if that needs no download. Never uses the network.
std::optional<std::filesystem::path> findModel(const std::string& name);

/// The bytes that `fetchModel` would still download, if the server says.
std::optional<std::int64_t> bytesToFetch(const std::string& name, const Task& task = {});

/// The names of the files in a model's folder that Tailscope reads, sorted.
std::vector<std::string> modelFilesIn(const std::filesystem::path& folder);

}  // namespace tailscope
