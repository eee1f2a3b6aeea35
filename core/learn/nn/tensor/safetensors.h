#pragma once

#include <filesystem>
#include <map>
#include <string>

#include "core/base/error.h"
#include "core/learn/nn/tensor/aten.h"

namespace tailscope {

/// A safetensors file is the length of a JSON header in 8 bytes, the header, and the tensors'
/// bytes. This reads the header, and then the tensors that are asked for. It throws Error, saying
/// what is wrong, for a missing or damaged file.
class TensorReader {
public:
    explicit TensorReader(std::filesystem::path path);

    [[nodiscard]] std::vector<std::string> names() const;
    [[nodiscard]] const std::map<std::string, std::string>& metadata() const { return metadata_; }

    [[nodiscard]] Tensor read(const std::string& name) const;
    /// Without a copy, for a file that will not change.
    [[nodiscard]] Tensor map(const std::string& name) const;

    /// Throws Error unless the file has each of `tensors`, in its shape.
    void checkHas(const TensorMap& tensors) const;
    /// Checks that, and overwrites them one at a time, so that no second copy is ever whole.
    void readInto(const TensorMap& tensors) const;
    /// Those whose names start with `prefix`, without it.
    [[nodiscard]] TensorMap under(const std::string& prefix) const;

private:
    struct Entry {
        at::ScalarType type;
        std::vector<std::int64_t> shape;
        std::int64_t begin;  ///< In the file.
        std::int64_t end;
    };

    void readHeader(std::istream& stream);
    [[nodiscard]] Error damaged(std::string_view why) const;

    std::filesystem::path path_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, std::string> metadata_;
};

/// What to write as such a file.
struct TensorFile {
    TensorMap tensors;
    std::map<std::string, std::string> metadata;

    /// Whole or not at all.
    void write(const std::filesystem::path& path) const;

    /// Adds tensors under names that start with `prefix`.
    void add(const std::string& prefix, const TensorMap& more);
};

}  // namespace tailscope
