#include "core/hub/model_cache.h"

#include <algorithm>
#include <cerrno>
#include <fmt/format.h>
#include <utility>

#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/hub/download.h"
#include "core/hub/transfer.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* makeRoom =
    "Free some space, or set HF_HOME to a folder on another disk. What was downloaded is kept.";

[[noreturn]] void failToWrite(const fs::path& path, int number) {
    if (number == ENOSPC || number == EDQUOT) {
        throw Error(fmt::format("The disk is full: cannot write {}. {}", path.string(), makeRoom));
    }
    throw Error(fmt::format("Cannot write {}: {}. Set HF_HOME to a folder that you can write to.",
                            path.string(), std::generic_category().message(number)));
}

void createFolderOf(const fs::path& path) {
    std::error_code error;
    fs::create_directories(path.parent_path(), error);
    if (error) failToWrite(path, error.value());
}

fs::path pathVariable(const char* name) {
    const std::string value = environmentVariable(name);
    return value.starts_with("~/") ? environmentVariable("HOME") + value.substr(1) : value;
}

fs::path missingMark(const fs::path& model, const std::string& commit, const std::string& file) {
    return model / ".no_exist" / commit / file;
}

fs::path cacheRoot() {
    for (const char* name : {"HF_HUB_CACHE", "HUGGINGFACE_HUB_CACHE"}) {
        if (const fs::path root = pathVariable(name); !root.empty()) return fs::absolute(root);
    }
    return fs::absolute(huggingFaceHome() / "hub");
}

}  // namespace

fs::path huggingFaceHome() {
    if (fs::path home = pathVariable("HF_HOME"); !home.empty()) return home;
    const fs::path caches = pathVariable("XDG_CACHE_HOME");
    return (caches.empty() ? pathVariable("HOME") / ".cache" : caches) / "huggingface";
}

CacheFile::CacheFile(fs::path path) : path_(std::move(path)) {
    open();
}

CacheFile::~CacheFile() {
    ::close(descriptor_);
}

void CacheFile::open() {
    createFolderOf(path_);
    descriptor_ = ::open(path_.c_str(), O_RDWR | O_CREAT | O_APPEND | O_CLOEXEC, 0666);
    if (descriptor_ < 0) failToWrite(path_, errno);
}

void CacheFile::lock(const Task& task) {
    for (;;) {
        if (::flock(descriptor_, LOCK_EX | LOCK_NB) != 0) {
            // Some network file systems have no locks. The hash still guards the result.
            if (errno != EWOULDBLOCK && errno != EINTR) return;
            task.advance("Waiting for another download of the same model");
            pause(std::chrono::milliseconds(50), task);
            continue;
        }
        // Python may delete a lock file when it releases it, and a lock on a deleted file excludes
        // nobody.
        struct stat status{};
        if (::fstat(descriptor_, &status) != 0 || status.st_nlink > 0) return;
        ::close(std::exchange(descriptor_, -1));
        open();
    }
}

std::int64_t CacheFile::size() const {
    return ::lseek(descriptor_, 0, SEEK_END);
}

void CacheFile::needRoomFor(std::int64_t bytes) const {
    std::error_code error;
    const fs::space_info space = fs::space(path_, error);
    if (error || space.capacity == 0 || std::cmp_less_equal(bytes, space.available)) return;
    throw Error(fmt::format(
        "The disk is too full: {} has {} free, and {} are needed. {}", path_.parent_path().string(),
        counted(static_cast<std::int64_t>(space.available), "byte"), withCommas(bytes), makeRoom));
}

void CacheFile::append(std::string_view bytes) {
    while (!bytes.empty()) {
        const auto written = ::write(descriptor_, bytes.data(), bytes.size());
        if (written < 0 && errno != EINTR) failToWrite(path_, errno);
        if (written > 0) bytes.remove_prefix(static_cast<std::size_t>(written));
    }
}

void CacheFile::clear() {
    if (::ftruncate(descriptor_, 0) != 0) failToWrite(path_, errno);
}

std::string CacheFile::hash(std::size_t digits, const Task& task) const {
    std::string block(1 << 20, '\0');
    std::int64_t offset = 0;
    return checksumOf(digits == 40, size(), [&] {
        task.throwIfStopped();
        const auto count =
            std::max<ssize_t>(::pread(descriptor_, block.data(), block.size(), offset), 0);
        offset += count;
        return std::string_view(block.data(), static_cast<std::size_t>(count));
    });
}

void CacheFile::keepAs(const fs::path& path) {
    if (::fsync(descriptor_) != 0 || ::rename(path_.c_str(), path.c_str()) != 0) {
        failToWrite(path, errno);
    }
    path_ = path;
}

ModelCache::ModelCache(const ModelName& name) : root_(cacheRoot()), revision_(name.revision) {
    std::string folder = "models--" + name.repository;
    folder_ = root_ / folder.replace(folder.find('/'), 1, "--");
}

std::optional<fs::path> ModelCache::lastSnapshot() const {
    if (isHex(revision_, 40)) return snapshot(revision_);
    const fs::path reference = folder_ / "refs" / revision_;
    std::error_code ignored;
    if (!fs::is_regular_file(reference, ignored)) return std::nullopt;
    const std::string commit(trimmed(readFile(reference)));
    if (!isHex(commit, 40)) return std::nullopt;
    return snapshot(commit);
}

fs::path ModelCache::snapshot(const std::string& commit) const {
    return folder_ / "snapshots" / commit;
}

fs::path ModelCache::blob(const std::string& hash) const {
    return folder_ / "blobs" / hash;
}

fs::path ModelCache::partialBlob(const std::string& hash) const {
    return blob(hash + ".incomplete");
}

fs::path ModelCache::lockOf(const std::string& hash) const {
    return root_ / ".locks" / folder_.filename() / (hash + ".lock");
}

void ModelCache::link(const std::string& commit, const std::string& file,
                      const std::string& hash) const {
    const fs::path path = snapshot(commit) / file;
    const fs::path fresh = partialPathOf(path);
    createFolderOf(path);
    std::error_code error;
    fs::create_symlink(blob(hash).lexically_relative(path.parent_path()), fresh, error);
    if (error) fs::copy_file(blob(hash), fresh, error);  // Not every file system has links.
    if (!error) fs::rename(fresh, path, error);
    if (error) failToWrite(path, error.value());
}

void ModelCache::noteMissing(const std::string& commit, const std::string& file) const {
    const CacheFile mark(missingMark(folder_, commit, file));
}

bool ModelCache::isNotedMissing(const std::string& commit, const std::string& file) const {
    std::error_code ignored;
    return fs::exists(missingMark(folder_, commit, file), ignored);
}

void ModelCache::noteRevision(const std::string& commit) const {
    if (lastSnapshot() != snapshot(commit)) writeFile(folder_ / "refs" / revision_, commit);
}

}  // namespace tailscope
