#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "core/io/encoding.h"
#include "core/io/unpacker.h"

namespace tailscope {

/// A text file of any size, plain, gzipped or alone in a zip, as blocks of whole lines in UTF-8.
class TextStream {
public:
    static constexpr std::size_t usualBlockBytes = 1 << 20;

    /// Reads the first block. This and `advance` throw InputError, as `decodeText` does.
    TextStream(const std::filesystem::path& path, const std::string& encoding, Task task,
               std::size_t blockBytes = usualBlockBytes);

    [[nodiscard]] const TextFile& block() const { return block_; }
    [[nodiscard]] bool isLastBlock() const { return ended_ && bytes_.empty(); }

    /// Goes on to the next block, which starts with what this one has from `keepFrom` on. False
    /// after the last.
    bool advance(std::size_t keepFrom = std::string::npos);

    /// The name of the file inside a zip, or else of the file itself.
    [[nodiscard]] const std::filesystem::path& name() const { return name_; }

    /// How much of the file is read; absent for a pipe.
    [[nodiscard]] std::optional<double> fraction() const;

private:
    void readBytes(std::size_t count);
    void appendLines();
    [[nodiscard]] std::size_t endOfLastLine(std::size_t from) const;

    Unpacker file_;
    std::filesystem::path name_;
    Task task_;
    std::size_t blockBytes_;
    std::string bytes_;  ///< Read, and not yet decoded.
    std::string encoding_;
    std::size_t lines_ = 0;
    bool ended_ = false;
    TextFile block_;
};

}  // namespace tailscope
