#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/learn/tensor/aten.h"

namespace tailscope {

/// A safetensors file: the length of a JSON header in 8 bytes, the header, and the tensors' bytes.
struct TensorFile {
    TensorMap tensors;
    std::map<std::string, std::string> metadata;

    /// Throws Error, saying what is wrong, for a missing or damaged file.
    static TensorFile read(const std::filesystem::path& path);

    /// Whole or not at all.
    void write(const std::filesystem::path& path) const;

    /// Adds tensors under names that start with `prefix`, and gives them back without it.
    void add(const std::string& prefix, const TensorMap& more);
    [[nodiscard]] TensorMap under(const std::string& prefix) const;
};

}  // namespace tailscope
