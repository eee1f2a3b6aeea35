#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// The text of imported files. A data set keeps it in `DatasetTraits::extra`, so that an export can
// write the same files with only the edits changed.

namespace tailscope {

struct KeptFile {
    std::filesystem::path name;  ///< Relative to the imported folder.
    std::string format;
    Split split = Split::Train;  ///< The default split of its rows.
    std::string encoding = "UTF-8";
    bool hasByteOrderMark = false;
    std::string text;
};

/// Serialises the files for `DatasetTraits::extra`; empty if there are none.
std::string keepFiles(std::vector<KeptFile> files);

/// The inverse of `keepFiles`; empty for any other `extra`. The names are unique, and cannot point
/// outside the folder.
std::vector<KeptFile> keptFiles(const std::string& extra);

/// Adds a file, and numbers its name if that is taken.
void addKeptFile(std::vector<KeptFile>& files, KeptFile file);

inline constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";

/// The bytes to write, which are always UTF-8.
inline std::string bytesOf(const KeptFile& file) {
    return std::string(file.hasByteOrderMark ? byteOrderMark : "") + file.text;
}

}  // namespace tailscope
