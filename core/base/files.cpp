#include "core/base/files.h"

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdlib>
#include <fmt/format.h>
#include <fstream>
#include <random>
#include <system_error>

#include <fcntl.h>
#include <sys/stat.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "core/base/error.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

std::string lastSystemError() {
    return std::generic_category().message(errno);
}

[[noreturn]] void failToWrite(const fs::path& path, const std::string& reason) {
    throw Error(fmt::format("Cannot write {}: {}.", path.string(), reason));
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
        throw InputError(fmt::format("{} is a folder; a file is needed here.", path.string()));
    }
    std::ifstream stream(path, std::ios::binary);
    std::string bytes;
    if (const auto size = fs::file_size(path, ignored); !ignored) bytes.reserve(size);
    std::array<char, 1 << 16> block{};
    while (stream.read(block.data(), block.size()) || stream.gcount() > 0) {
        bytes.append(block.data(), static_cast<std::size_t>(stream.gcount()));
    }
    if (!stream.eof()) {
        throw InputError(fmt::format("Cannot read {}: {}.", path.string(), lastSystemError()));
    }
    return bytes;
}

fs::path partialPathOf(const fs::path& path) {
    return fmt::format("{}.{}.partial", path.string(), std::random_device()());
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

bool isOnNetwork(const fs::path& path) {
    // By number, since older kernels' headers lack most of the names.
    constexpr std::array<long, 16> networkTypes{
        0x6969,      // NFS
        0xff534d42,  // CIFS
        0xfe534d42,  // SMB2
        0x00c36400,  // Ceph
        0x01021997,  // 9P
        0x0bd00bd0,  // Lustre
        0x47504653,  // GPFS
        0x19830326,  // BeeGFS
        0x65735546,  // FUSE, which has sshfs, GlusterFS and cloud drives
        0xaad7aaea,  // PanFS
        0x5346414f,  // OpenAFS
        0x6b414653,  // The kernel's AFS
        0x517b,      // SMB
        0x73757245,  // Coda
        0x7461636f,  // OCFS2
        0x01161970,  // GFS2
    };
    struct statfs system{};
    return ::statfs(path.c_str(), &system) == 0 &&
           std::ranges::count(networkTypes, system.f_type) > 0;
}

void createFolderLike(const fs::path& folder, const fs::path& file) {
    std::error_code error;
    const auto mode = static_cast<unsigned>(fs::status(file, error).permissions()) & 0777U;
    // Whoever may read the file may enter the folder.
    if (!error && ::mkdir(folder.c_str(), 0700) == 0)
        ::chmod(folder.c_str(), 0700U | mode | (mode & 0444U) >> 2U);
}

std::string environmentVariable(const char* name) {
    const char* value = std::getenv(name);
    return value != nullptr ? value : "";
}

}  // namespace tailscope
