#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

// The text of a team's files, which a data set keeps in `DatasetTraits::extra` so that an export
// can give them back with only the edits changed.

namespace tailscope {

struct KeptFile {
    std::filesystem::path name;  ///< Inside the folder that was imported.
    std::string format;
    Split split = Split::Train;  ///< Of the rows that name none.
    std::string encoding = "UTF-8";
    bool hasByteOrderMark = false;
    std::string text;
};

/// Empty for no files.
std::string keepFiles(std::vector<KeptFile> files);

/// None for an `extra` of another kind. No two have the same name, and no name leaves its folder.
std::vector<KeptFile> keptFiles(const std::string& extra);

/// Adds a file, and numbers its name if that is taken.
void addKeptFile(std::vector<KeptFile>& files, KeptFile file);

inline constexpr std::string_view byteOrderMark = "\xef\xbb\xbf";

/// As it is written: in UTF-8.
inline std::string bytesOf(const KeptFile& file) {
    return std::string(file.hasByteOrderMark ? byteOrderMark : "") + file.text;
}

}  // namespace tailscope
