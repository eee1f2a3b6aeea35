#pragma once

#include <filesystem>
#include <string>

#include "core/base/task.h"

namespace tailscope {

struct TextFile {
    std::filesystem::path path;
    std::string text;                ///< Valid UTF-8, with no byte-order mark and no NUL.
    std::string encoding = "UTF-8";  ///< What the bytes were in.
};

/// A byte-order mark decides, then `encoding` (any name that ICU knows), then the bytes: UTF-16,
/// UTF-8, or Windows-1252 with a warning. Throws InputError for anything else.
TextFile decodeText(const std::filesystem::path& path, std::string bytes,
                    const std::string& encoding = {}, const Task& task = {});

/// The same for a file, which may not be larger than `limits::fileBytes`.
TextFile readTextFile(const std::filesystem::path& path, const std::string& encoding = {},
                      const Task& task = {});

}  // namespace tailscope
