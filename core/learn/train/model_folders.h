#pragma once

#include <filesystem>
#include <string>

// A pretrained model's folder, as files.

namespace tailscope {

/// Changes when a file of the model does, and costs nothing to take.
std::string fingerprintOf(const std::filesystem::path& folder);

/// Copies what Tailscope reads of a model, whole or not at all, unless `to` is there already.
void copyModel(const std::filesystem::path& from, const std::filesystem::path& to);

/// Takes out of a copy's settings the paths that Transformers notes there when it saves a model.
void dropLocalPaths(const std::filesystem::path& folder);

/// The folder beside a trained model that holds its encoder; empty if it needs none. Throws Error
/// for a damaged file.
std::filesystem::path pretrainedFolderOf(const std::filesystem::path& weights);

}  // namespace tailscope
