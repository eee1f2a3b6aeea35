#pragma once

#include <filesystem>
#include <string>

// File operations on a pretrained model's folder.

namespace tailscope {

/// A cheap fingerprint, from names, sizes and times, that changes when a model's file does.
std::string fingerprintOf(const std::filesystem::path& folder);

/// The name of a model's copy beside a trained model.
std::string copyNameOf(const std::filesystem::path& folder);
/// The fingerprint of the model, or of the original if `folder` is such a copy.
std::string sourceOf(const std::filesystem::path& folder);

/// Atomically copies the model's files that Tailscope reads, unless `to` exists.
void copyModel(const std::filesystem::path& from, const std::filesystem::path& to);

/// Removes from a copy's config files the local paths that Transformers writes there.
void dropLocalPaths(const std::filesystem::path& folder);

/// The folder beside a trained model that holds its encoder; empty if it needs none. Throws Error
/// for a damaged file.
std::filesystem::path pretrainedFolderOf(const std::filesystem::path& weights);

}  // namespace tailscope
