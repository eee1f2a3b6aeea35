#pragma once

#include <filesystem>

namespace tailscope::test {

/// Writes a model of three layers with random weights, as Transformers lays one out, and returns
/// the folder. It is a BERT that reads 48 pieces, each a letter, a digit or one of a few words.
/// From here on, the process and its children keep their caches beside that folder, and are
/// offline.
std::filesystem::path writeToyBert(const std::filesystem::path& folder);

}  // namespace tailscope::test
