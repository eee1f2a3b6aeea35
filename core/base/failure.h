#pragma once

#include <exception>
#include <filesystem>
#include <new>
#include <string>
#include <string_view>

namespace tailscope {

inline bool isOutOfMemory(const std::exception& failure) {
    // LibTorch's allocator does not throw bad_alloc, so it is recognised by its message.
    return dynamic_cast<const std::bad_alloc*>(&failure) != nullptr ||
           std::string_view(failure.what()).find("can't allocate memory") != std::string_view::npos;
}

/// The message to show the user for any exception. An `Error`'s own message is used unchanged.
inline std::string describeFailure(const std::exception& failure) {
    if (isOutOfMemory(failure)) {
        return "There is too little memory. Close other programs, or choose a smaller model or "
               "batch size.";
    }
    if (const auto* files = dynamic_cast<const std::filesystem::filesystem_error*>(&failure))
        return "Cannot use " + files->path1().string() + ": " + files->code().message() + '.';
    return failure.what();
}

}  // namespace tailscope
