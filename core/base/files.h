#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace tailscope {

/// The whole file. Throws InputError when it cannot be read.
std::string readFile(const std::filesystem::path& path);

/// A temporary name beside `path`, to write to before renaming. The name is random, since cluster
/// nodes share folders and can have the same process ids.
std::filesystem::path partialPathOf(const std::filesystem::path& path);

/// Writes beside `path`, syncs and renames, so that a reader or a crash sees the old file or the
/// new one and never a part. Creates missing folders.
void writeFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);
void writeFile(const std::filesystem::path& path, std::string_view bytes);

/// Whether the path is on a file system that other machines may share.
bool isOnNetwork(const std::filesystem::path& path);

/// Creates the folder if it is missing, with the same access permissions as `file`.
void createFolderLike(const std::filesystem::path& folder, const std::filesystem::path& file);

/// The variable's value, or an empty string.
std::string environmentVariable(const char* name);

}  // namespace tailscope
