#include "core/base/folder_lock.h"

#include <fmt/format.h>
#include <thread>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

namespace tailscope {
namespace {

namespace fs = std::filesystem;

int openFolder(const fs::path& folder) {
    return ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
}

bool isTakenByAnother(int descriptor, int mode) {
    return ::flock(descriptor, mode | LOCK_NB) != 0 && errno == EWOULDBLOCK;
}

}  // namespace

FolderLock::FolderLock(fs::path folder, const Task& task) : folder_(std::move(folder)) {
    while (!tryToTake()) {
        task.advance("Waiting for another program that is doing the same work");
        std::this_thread::sleep_for(std::chrono::milliseconds(50));
    }
}

bool FolderLock::tryToTake() {
    // The previous holder may remove the folder, or its parent, at any point in this function.
    std::error_code error;
    fs::create_directories(folder_, error);
    if (!error && (descriptor_ = openFolder(folder_)) < 0) error = {errno, std::generic_category()};
    if (error == std::errc::no_such_file_or_directory &&
        fs::exists(fs::absolute(folder_).parent_path().parent_path()))
        return false;
    if (error) throw Error(fmt::format("Cannot write {}: {}.", folder_.string(), error.message()));
    struct stat opened{};
    struct stat named{};
    if (!isTakenByAnother(descriptor_, LOCK_EX) && ::fstat(descriptor_, &opened) == 0 &&
        ::stat(folder_.c_str(), &named) == 0 && opened.st_ino == named.st_ino) {
        return true;
    }
    ::close(descriptor_);
    return false;
}

FolderLock::~FolderLock() {
    if (::rmdir(folder_.c_str()) == 0 || errno == ENOENT) ::rmdir(folder_.parent_path().c_str());
    ::close(descriptor_);
}

bool FolderLock::isHeld(const fs::path& folder) {
    const int descriptor = openFolder(folder);
    if (descriptor < 0) return false;
    const bool held = isTakenByAnother(descriptor, LOCK_SH);
    ::close(descriptor);
    return held;
}

}  // namespace tailscope
