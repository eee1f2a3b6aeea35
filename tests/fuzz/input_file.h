#pragma once

#include <cstdint>
#include <cstdlib>
#include <filesystem>
#include <string>

#include <sys/mman.h>
#include <unistd.h>

/// The fuzzer's input as a file in memory, for readers that take a path.
inline std::filesystem::path inputFile(const std::uint8_t* data, std::size_t size) {
    static const int descriptor = ::memfd_create("input", MFD_CLOEXEC);
    if (::ftruncate(descriptor, 0) != 0 || ::pwrite(descriptor, data, size, 0) < 0) std::abort();
    return "/proc/self/fd/" + std::to_string(descriptor);
}
