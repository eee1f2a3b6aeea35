#include "core/io/file_tree.h"

#include <algorithm>
#include <fmt/format.h>

#include "core/base/files.h"
#include "core/io/archives.h"
#include "core/io/limits.h"
#include "core/io/unpacker.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

std::string keyOfPath(const fs::path& path) {
    const fs::path normal = path.lexically_normal();
    return (normal.has_filename() ? normal : normal.parent_path()).string();
}

/// What the keys inside a folder start with.
std::string prefixOf(const std::string& key) {
    return key.empty() || key == "." ? "" : key + '/';
}

std::string readWithinLimit(const fs::path& path) {
    std::error_code notRegular;
    if (const auto size = fs::file_size(path, notRegular);
        !notRegular && size > limits::fileBytes) {
        throw InputError(fmt::format("{} is larger than the limit of {} GB. Divide it into files.",
                                     path.string(), limits::fileBytes / 1'000'000'000));
    }
    return readFile(path);
}

/// Whether the file is a zip, or a gzipped zip.
bool holdsZip(const fs::path& file) {
    Unpacker unpacker(file, false);
    std::string start;
    if (unpacker.next()) unpacker.read(start, 4);
    return packingOf(start) == Packing::Zip;
}

}  // namespace

FileTree FileTree::inMemory(std::vector<std::pair<fs::path, std::string>> files, Task task) {
    FileTree tree(std::move(task));
    tree.seesDisk_ = false;
    for (auto& [path, bytes] : files) tree.add(path, std::move(bytes));
    return tree;
}

bool FileTree::exists(const fs::path& path) {
    if (std::error_code ignored; seesDisk_ && fs::exists(path, ignored)) return true;
    openArchiveAt(path);
    const std::string key = keyOfPath(path);
    return files_.contains(key) || holdsBelow(key);
}

bool FileTree::isFolder(const fs::path& path) {
    if (isFolderOnDisk(path)) return true;
    openArchiveAt(path);
    const std::string key = keyOfPath(path);
    return !files_.contains(key) && holdsBelow(key);
}

bool FileTree::isFolderOnDisk(const fs::path& path) const {
    std::error_code ignored;
    return seesDisk_ && fs::is_directory(path, ignored);
}

std::vector<fs::path> FileTree::list(const fs::path& folder) {
    std::vector<fs::path> paths;
    if (isFolderOnDisk(folder)) {
        paths.assign(fs::directory_iterator(folder), {});
    } else {
        openArchiveAt(folder);
        const std::string prefix = prefixOf(keyOfPath(folder));
        auto file = files_.upper_bound(prefix);
        while (file != files_.end() && file->first.starts_with(prefix)) {
            const std::size_t end = file->first.find('/', prefix.size());
            const std::string key = file->first.substr(0, end);
            paths.push_back(folder / key.substr(prefix.size()));
            // '0' follows '/', so this goes past all that a folder holds.
            file = end == std::string::npos ? std::next(file) : files_.lower_bound(key + '0');
        }
    }
    std::ranges::sort(paths);
    paths.erase(std::ranges::unique(paths).begin(), paths.end());
    return paths;
}

std::optional<fs::path> FileTree::find(const fs::path& path) {
    if (exists(path)) return path;
    fs::path packed = path.native() + ".gz";
    return exists(packed) ? std::optional(std::move(packed)) : std::nullopt;
}

std::string FileTree::bytes(const fs::path& file) {
    if (isFolder(file)) {
        throw InputError(fmt::format("{} is a folder; a file is needed here.", file.string()));
    }
    if (const auto held = files_.find(keyOfPath(file)); held != files_.end()) return held->second;
    if (!seesDisk_) throw InputError(fmt::format("There is no file {}.", file.string()));
    std::string content = readWithinLimit(file);
    if (packingOf(content) != Packing::Gzip) return content;
    UnpackBudget budget(file, content.size());
    return gunzip(file, content, budget, task_);
}

TextFile FileTree::text(const fs::path& file, const std::string& encoding) {
    fs::path path = file;
    while (!isFolderOnDisk(path) && isFolder(path)) {
        const std::vector<fs::path> inside = list(path);
        if (inside.size() != 1) {
            throw InputError(fmt::format("{} does not hold just one file. Name one, as in {}.",
                                         path.string(), (path / "NAME").string()));
        }
        path = inside.front();
    }
    return decodeText(path, bytes(path), encoding, task_);
}

void FileTree::openArchiveAt(const fs::path& path) {
    if (!seesDisk_) return;
    std::error_code ignored;
    fs::path outer = path;
    while (outer.has_relative_path() && !fs::exists(outer, ignored)) outer = outer.parent_path();
    const fs::file_status status = fs::status(outer, ignored);
    if (!fs::exists(status) || fs::is_directory(status)) return;
    if (const std::string key = keyOfPath(outer); files_.contains(key) || holdsBelow(key)) return;
    // A pipe can be read only once, so whatever it holds is kept.
    if (!fs::is_regular_file(status) || holdsZip(outer)) add(outer, readWithinLimit(outer));
}

void FileTree::add(const fs::path& path, std::string bytes) {
    UnpackBudget budget(path, bytes.size());
    add(keyOfPath(path), std::move(bytes), budget, 0);
}

void FileTree::add(const std::string& key, std::string bytes, UnpackBudget& budget, int depth) {
    if (files_.contains(key) || holdsBelow(key)) {
        throw InputError(
            fmt::format("There are two files called {}. Pack them again with one.", key));
    }
    if (packingOf(bytes) == Packing::Gzip) bytes = gunzip(key, bytes, budget, task_);
    if (packingOf(bytes) == Packing::Zip) {
        if (depth == limits::archiveNesting) refuseNestedArchive(key);
        const std::string prefix = prefixOf(key);
        for (auto& [name, content] : unzip(key, bytes, budget, task_)) {
            add(prefix + name, std::move(content), budget, depth + 1);
        }
        files_.emplace(prefix, "");
        if (!holdsBelow(prefix + "xl/_rels") && !files_.contains(prefix + "xl/workbook.xml"))
            return;
    }
    files_.emplace(key, std::move(bytes));
}

bool FileTree::holdsBelow(const std::string& key) const {
    const std::string prefix = prefixOf(key);
    const auto first = files_.lower_bound(prefix);
    return !(seesDisk_ && prefix.empty()) && first != files_.end() &&
           first->first.starts_with(prefix);
}

fs::path withoutGz(const fs::path& path) {
    const bool isPacked = foldCase(path.extension().string()) == ".gz";
    return isPacked ? fs::path(path).replace_extension() : path;
}

std::string extensionOf(const fs::path& path) {
    return foldCase(withoutGz(path).extension().string());
}

}  // namespace tailscope
