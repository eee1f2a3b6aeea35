#pragma once

#include <filesystem>
#include <string>

#include "core/base/task.h"

namespace tailscope {

struct TextFile {
    std::filesystem::path path;
    std::string text;                ///< Valid UTF-8, with no byte-order mark and no NUL.
    std::string encoding = "UTF-8";  ///< The file's original encoding.
    std::size_t linesBefore = 0;     ///< Not 0 if `text` is a later block of a `TextStream`.
};

/// Uses the encoding of a byte-order mark if there is one, and otherwise `encoding` (any name that
/// ICU knows). Default: UTF-8. Throws InputError for a binary file, and with the line for invalid
/// bytes.
TextFile decodeText(const std::filesystem::path& path, std::string bytes,
                    const std::string& encoding = {}, const Task& task = {});

/// The two halves of `decodeText`. The first takes a byte-order mark off the start of a file, and
/// names the encoding. The second fills in `file.text`.
std::string takeEncoding(const std::filesystem::path& path, std::string& start,
                         const std::string& named);
void decodeInto(TextFile& file, std::string bytes, const Task& task);

/// The size of the encoding's smallest character: 2 for UTF-16.
std::size_t unitBytes(const std::string& encoding);

/// `decodeText` for a file on disk, which may be gzipped, or in a zip.
TextFile readTextFile(const std::filesystem::path& path, const std::string& encoding = {},
                      const Task& task = {});

}  // namespace tailscope
