#include "core/base/files.h"

#include <array>
#include <cerrno>
#include <cstdlib>
#include <format>
#include <fstream>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <unistd.h>

#include "core/base/error.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

[[noreturn]] void failToWrite(const fs::path& path, const std::string& reason) {
    throw Error(std::format("Cannot write {}: {}.", path.string(), reason));
}

void writeInPlace(const fs::path& file, const fs::path& shownAs,
                  const std::function<void(std::ostream&)>& write) {
    std::ofstream stream(file, std::ios::binary);
    if (!stream) failToWrite(shownAs, lastSystemError());
    write(stream);
    stream.close();
    if (!stream) failToWrite(shownAs, lastSystemError());
}

void syncToDisk(const fs::path& path) {
    const int descriptor = ::open(path.c_str(), O_RDONLY | O_CLOEXEC);
    if (descriptor < 0) return;
    ::fsync(descriptor);
    ::close(descriptor);
}

}  // namespace

std::string readFile(const fs::path& path) {
    std::error_code ignored;
    if (fs::is_directory(path, ignored)) {
        throw InputError(std::format("{} is a folder; a file is needed here.", path.string()));
    }
    std::ifstream stream(path, std::ios::binary);
    std::string bytes;
    if (const auto size = fs::file_size(path, ignored); !ignored) bytes.reserve(size);
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (!stream.eof()) {
        throw InputError(std::format("Cannot read {}: {}.", path.string(), lastSystemError()));
    }
    return bytes;
}

fs::path partialPathOf(const fs::path& path) {
    return std::format("{}.{}.partial", path.string(), std::random_device()());
}

void writeFile(const fs::path& path, const std::function<void(std::ostream&)>& write) {
    std::error_code error;
    if (fs::is_other(path, error)) {  // A pipe or a device must not be replaced by a file.
        writeInPlace(path, path, write);
        return;
    }
    const fs::path target = fs::is_symlink(path, error) ? fs::weakly_canonical(path) : path;
    if (target.has_parent_path()) fs::create_directories(target.parent_path(), error);
    const fs::path partial = partialPathOf(target);
    try {
        writeInPlace(partial, path, write);
        syncToDisk(partial);
        if (const fs::file_status old = fs::status(target, error); fs::exists(old))
            fs::permissions(partial, old.permissions(), error);
        fs::rename(partial, target, error);
        if (error) failToWrite(path, error.message());
    } catch (...) {
        fs::remove(partial, error);
        throw;
    }
}

void writeFile(const fs::path& path, std::string_view bytes) {
    writeFile(path, [bytes](std::ostream& stream) { stream << bytes; });
}

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace tailscope
