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
    /// Memory-maps a tensor without copying it. The file must not change afterwards.
    [[nodiscard]] Tensor map(const std::string& name) const;

    /// Throws Error unless the file has each of `tensors`, in its shape.
    void checkHas(const TensorMap& tensors) const;
    /// Calls `checkHas`, then overwrites the tensors one at a time, to limit peak memory.
    void readInto(const TensorMap& tensors) const;
    /// The tensors whose names start with `prefix`, keyed by the rest of the name.
    [[nodiscard]] TensorMap under(const std::string& prefix) const;

private:
    struct Entry {
        at::ScalarType type;
        std::vector<std::int64_t> shape;
        std::int64_t begin;  ///< A byte offset in the file.
        std::int64_t end;
    };

    void readHeader(std::istream& stream);
    [[nodiscard]] Error damaged(std::string_view why) const;

    std::filesystem::path path_;
    std::map<std::string, Entry> entries_;
    std::map<std::string, std::string> metadata_;
};

/// The content of a safetensors file to write.
struct TensorFile {
    TensorMap tensors;
    std::map<std::string, std::string> metadata;

    /// Writes atomically.
    void write(const std::filesystem::path& path) const;

    /// Adds tensors under names that start with `prefix`.
    void add(const std::string& prefix, const TensorMap& more);
};

/// The reverse of `TensorFile::add`.
TensorMap tensorsUnder(const TensorMap& all, const std::string& prefix);

}  // namespace tailscope
