#pragma once

#include <filesystem>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/io/encoding.h"

namespace tailscope {

class UnpackBudget;

/// Files as the readers see them. A zip is a folder, with paths such as a.zip/intents/x.json, and a
/// gzip is the file inside it; both are known by their content. A workbook is a file, though its
/// parts have such paths too. A zip is unpacked once, into memory, when it is first looked at, so
/// any function may throw InputError for one that is damaged, encrypted or beyond the limits.
class FileTree {
public:
    /// The files on disk. `task` can stop the unpacking, and gets the warnings of `text`.
    explicit FileTree(Task task = {}) : task_(std::move(task)) {}

    /// A tree with only these files, which never reads the disk.
    static FileTree inMemory(std::vector<std::pair<std::filesystem::path, std::string>> files,
                             Task task = {});

    bool exists(const std::filesystem::path& path);
    bool isFolder(const std::filesystem::path& path);

    /// The paths of what a folder holds, sorted.
    std::vector<std::filesystem::path> list(const std::filesystem::path& folder);

    /// `path`, or `path` with .gz added; absent if there is neither.
    std::optional<std::filesystem::path> find(const std::filesystem::path& path);

    /// The unpacked content, up to `limits::fileBytes`.
    std::string bytes(const std::filesystem::path& file);

    /// As `decodeText` gives it. A zip that holds one file stands for that file.
    TextFile text(const std::filesystem::path& file, const std::string& encoding = {});

    /// Whether this is a folder or a link to one on disk. Unlike `isFolder`, it unpacks nothing.
    [[nodiscard]] bool isFolderOnDisk(const std::filesystem::path& path) const;

private:
    using Files = std::map<std::string, std::string>;

    void openArchiveAt(const std::filesystem::path& path);
    void add(const std::filesystem::path& path, std::string bytes);
    void add(const std::string& key, std::string bytes, UnpackBudget& budget, int depth);
    [[nodiscard]] bool holdsBelow(const std::string& key) const;

    Task task_;
    bool seesDisk_ = true;
    /// Folders are implied by the keys. A zip also has the key "a.zip/", so that an empty one
    /// exists.
    Files files_;
};

/// "a.jsonl" for "a.jsonl.gz".
std::filesystem::path withoutGz(const std::filesystem::path& path);

/// In lower case: ".jsonl" for "a.JSONL.gz".
std::string extensionOf(const std::filesystem::path& path);

}  // namespace tailscope
