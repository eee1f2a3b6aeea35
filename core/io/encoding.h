#pragma once

#include <filesystem>
#include <string>

#include "core/base/task.h"

namespace tailscope {

struct TextFile {
    std::filesystem::path path;
    std::string text;                ///< Valid UTF-8, with no byte-order mark and no NUL.
    std::string encoding = "UTF-8";  ///< What the bytes were in.
    std::size_t linesBefore = 0;     ///< Where `text` is a later block of a `TextStream`.
};

/// A byte-order mark decides, then `encoding` (any name that ICU knows), else it is UTF-8. Throws
/// InputError, naming the line, for bytes that are not valid in that encoding.
TextFile decodeText(const std::filesystem::path& path, std::string bytes,
                    const std::string& encoding = {}, const Task& task = {});

/// The two halves of `decodeText`. The first takes a byte-order mark off the start of a file, and
/// names the encoding. The second fills in `file.text`.
std::string takeEncoding(const std::filesystem::path& path, std::string& start,
                         const std::string& named);
void decodeInto(TextFile& file, std::string bytes, const Task& task);

/// Of the encoding's smallest character: 2 for UTF-16.
std::size_t unitBytes(const std::string& encoding);

/// `decodeText` for a file on disk, which may be gzipped, or in a zip.
TextFile readTextFile(const std::filesystem::path& path, const std::string& encoding = {},
                      const Task& task = {});

}  // namespace tailscope
