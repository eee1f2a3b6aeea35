#pragma once

#include <cstdlib>
#include <filesystem>
#include <string>
#include <string_view>

#include "core/base/error.h"

namespace tailscope {

/// An empty folder that only this user can read, and that is removed with this object.
class ScratchFolder {
public:
    ScratchFolder() {
        std::string name = (std::filesystem::temp_directory_path() / "tailscope-XXXXXX").string();
        if (::mkdtemp(name.data()) == nullptr) throw Error("Cannot create " + name + '.');
        path_ = std::filesystem::absolute(name);
    }
    ScratchFolder(const ScratchFolder&) = delete;
    ScratchFolder& operator=(const ScratchFolder&) = delete;
    ~ScratchFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    [[nodiscard]] const std::filesystem::path& path() const { return path_; }
    std::filesystem::path operator/(std::string_view name) const { return path_ / name; }

private:
    std::filesystem::path path_;
};

}  // namespace tailscope
