#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>

#include "core/base/task.h"
#include "core/hub/model_name.h"

// The cache that Python's huggingface_hub keeps too:
//   models--OWNER--MODEL/blobs/HASH               a file; HASH.incomplete while it is fetched
//   models--OWNER--MODEL/snapshots/COMMIT/FILE    a link to a blob
//   models--OWNER--MODEL/refs/REVISION            holds a COMMIT
//   models--OWNER--MODEL/.no_exist/COMMIT/FILE    says that the repository lacks the file
//   .locks/models--OWNER--MODEL/HASH.lock         is locked by whoever writes the blob

namespace tailscope {

/// HF_HOME, or its default.
std::filesystem::path huggingFaceHome();

/// A file that is open for appending. Failures throw Error, saying how to move the cache.
class CacheFile {
public:
    /// Creates the file and its folders if need be.
    explicit CacheFile(std::filesystem::path path);
    CacheFile(const CacheFile&) = delete;
    CacheFile& operator=(const CacheFile&) = delete;
    ~CacheFile();

    /// Blocks until this object holds the exclusive lock, which lasts until the file is closed.
    void lock(const Task& task);

    [[nodiscard]] std::int64_t size() const;
    void needRoomFor(std::int64_t bytes) const;
    void append(std::string_view bytes);
    void clear();

    /// The hash as in the hub's ETags: a git blob's SHA-1 for 40 digits, or a SHA-256 for 64.
    [[nodiscard]] std::string hash(std::size_t digits, const Task& task) const;

    void keepAs(const std::filesystem::path& path);

private:
    void open();

    std::filesystem::path path_;
    int descriptor_ = -1;
};

/// One repository's part of the cache.
class ModelCache {
public:
    explicit ModelCache(const ModelName& name);

    [[nodiscard]] const std::filesystem::path& root() const { return root_; }

    /// The revision's cached folder; absent if it was never fetched.
    [[nodiscard]] std::optional<std::filesystem::path> lastSnapshot() const;

    [[nodiscard]] std::filesystem::path snapshot(const std::string& commit) const;
    [[nodiscard]] std::filesystem::path blob(const std::string& hash) const;
    [[nodiscard]] std::filesystem::path partialBlob(const std::string& hash) const;
    [[nodiscard]] std::filesystem::path lockOf(const std::string& hash) const;

    void link(const std::string& commit, const std::string& file, const std::string& hash) const;
    void noteMissing(const std::string& commit, const std::string& file) const;
    [[nodiscard]] bool isNotedMissing(const std::string& commit, const std::string& file) const;
    void noteRevision(const std::string& commit) const;

private:
    std::filesystem::path root_;
    std::filesystem::path folder_;
    std::string revision_;
};

}  // namespace tailscope
