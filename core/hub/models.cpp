#include "core/hub/models.h"

#include <algorithm>
#include <fmt/format.h>
#include <map>
#include <mutex>
#include <set>

#include "core/base/hash.h"
#include "core/hub/model_cache.h"
#include "core/hub/model_files.h"
#include "core/hub/model_name.h"
#include "core/hub/model_server.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

constexpr const char* configFile = "config.json";

bool isFolder(const fs::path& path) {
    std::error_code ignored;
    return fs::is_directory(path, ignored);
}

bool isFile(const fs::path& path) {
    std::error_code ignored;
    return fs::is_regular_file(path, ignored);
}

/// The folder of that name, or the model's folder in the cache. It may lack any file.
std::optional<fs::path> localFolder(const std::string& name) {
    if (isFolder(name)) return fs::path(name);
    const std::optional<ModelName> parsed = ModelName::parse(name);
    return parsed ? ModelCache(*parsed).lastSnapshot() : std::nullopt;
}

/// Parses the name of a model that is not cached. Throws if it cannot be downloaded.
ModelName nameToFetch(const std::string& name) {
    if (isFolder(name)) {
        throw InputError(fmt::format("The folder {} {}", name, chooseModelFiles(name).problem));
    }
    const std::optional<ModelName> parsed = ModelName::parse(name);
    if (!parsed || isFile(name)) throw InputError(explainBadModelName(name));
    if (isOffline()) {
        throw InputError(fmt::format(
            "The model {} is not in the cache, {}, or only in part, and HF_HUB_OFFLINE forbids a "
            "download. Unset that variable, or name a model's folder.",
            name, ModelCache(*parsed).root().string()));
    }
    return *parsed;
}

/// Brings one commit of a repository into the cache.
class Fetcher {
public:
    Fetcher(const ModelName& name, const Task& task)
        : name_(name), cache_(name), server_(name), task_(task) {
        const RemoteFile& config = remote(configFile);
        // If a mirror reports no commit, a stable one is derived from the revision and the config.
        commit_ = isHex(name.revision, 40) ? name.revision
                  : config.commit.empty()  ? sha256(name.revision + config.hash).substr(0, 40)
                                           : config.commit;
    }

    [[nodiscard]] const std::string& commit() const { return commit_; }

    fs::path fetchOne(const std::string& name) {
        if (!isCached(name)) fetch(remote(name), task_.part(0, 0));
        cache_.noteRevision(commit_);
        return cache_.snapshot(commit_) / name;
    }

    fs::path fetchAll() {
        const std::vector<RemoteFile> files = plan();
        const auto weight = [](const RemoteFile& file) {
            return static_cast<double>(file.bytes.value_or(1));
        };
        double total = 0;
        for (const RemoteFile& file : files) total += weight(file);
        double done = 0;
        for (const RemoteFile& file : files) {
            fetch(file, task_.part(done / total, (done + weight(file)) / total));
            done += weight(file);
        }
        for (const auto& [name, answer] : answers_) {
            if (!answer) cache_.noteMissing(commit_, name);
        }
        cache_.noteRevision(commit_);
        return cache_.snapshot(commit_);
    }

    bool has(const std::string& name) { return isCached(name) || ask(name).has_value(); }

    std::optional<std::int64_t> bytesLeft() {
        std::int64_t total = 0;
        for (const RemoteFile& file : plan()) {
            const bool hasHash = !file.hash.empty();
            if (hasHash && isFile(cache_.blob(file.hash))) continue;
            if (!file.bytes) return std::nullopt;
            std::error_code none;
            const auto kept =
                static_cast<std::int64_t>(fs::file_size(cache_.partialBlob(file.hash), none));
            total += *file.bytes - (hasHash && !none && kept <= *file.bytes ? kept : 0);
        }
        return total;
    }

private:
    [[nodiscard]] bool isCached(const std::string& name) const {
        return isFile(cache_.snapshot(commit_) / name);
    }

    const std::optional<RemoteFile>& ask(const std::string& name) {
        if (!answers_.contains(name)) answers_[name] = server_.ask(name, task_);
        return answers_[name];
    }

    const RemoteFile& remote(const std::string& name) {
        const std::optional<RemoteFile>& file = ask(name);
        if (!file) throw InputError(fmt::format("The model {} has no {}.", name_.repository, name));
        return *file;
    }

    /// The files that are needed and not yet cached. They are requested by the revision's name,
    /// since a mirror may not know commits.
    std::vector<RemoteFile> plan() {
        const ModelFiles chosen =
            chooseModelFiles([&](const std::string& name) { return has(name); },
                             [&](const std::string& name) { return fetchOne(name); });
        if (!chosen.problem.empty()) {
            throw InputError(fmt::format("The model {} {}", name_.repository, chosen.problem));
        }
        std::vector<RemoteFile> files;
        for (const std::string& name : chosen.names) {
            if (!isCached(name)) files.push_back(remote(name));
        }
        return files;
    }

    void fetch(const RemoteFile& file, const Task& task) {
        if (const std::string& first = remote(configFile).commit;
            !file.commit.empty() && !first.empty() && file.commit != first) {
            throw InputError(fmt::format("The model {} changed while it was fetched. Try again.",
                                         name_.repository));
        }
        const std::string key = file.hash.empty() ? sha256(commit_ + file.name) : file.hash;
        CacheFile guard(cache_.lockOf(key));
        guard.lock(task);
        if (isCached(file.name)) return;
        std::string hash = key;
        if (!isFile(cache_.blob(hash))) {
            CacheFile partial(cache_.partialBlob(key));
            hash = server_.fetch(file, partial, task);
            partial.keepAs(cache_.blob(hash));
        }
        cache_.link(commit_, file.name, hash);
    }

    ModelName name_;
    ModelCache cache_;
    ModelServer server_;
    const Task& task_;
    std::map<std::string, std::optional<RemoteFile>> answers_;
    std::string commit_;
};

/// Like `findModel`, but first asks for the pooling files if nobody has: the Transformers library
/// caches a model without them. A hub that does not answer is not asked again by this process.
std::optional<fs::path> findModelWithPooling(const std::string& name, const Task& task) {
    std::optional<fs::path> folder = findModel(name);
    if (!folder || isFolder(name) || isOffline()) return folder;
    ModelName parsed = nameToFetch(name);
    const std::string commit = folder->filename();
    static std::mutex mutex;
    static std::set<fs::path> unanswered;
    const std::scoped_lock lock(mutex);
    if (isFile(*folder / poolingFile) || ModelCache(parsed).isNotedMissing(commit, poolingFile) ||
        unanswered.contains(*folder))
        return folder;
    try {
        if (Fetcher named(parsed, task); named.commit() == commit) return named.fetchAll();
        parsed.revision = commit;  // The branch has moved on.
        Fetcher(parsed, task).fetchAll();
    } catch (const Error&) {
        task.throwIfStopped();
        unanswered.insert(*folder);
    }
    return folder;
}

}  // namespace

fs::path fetchModel(const std::string& name, const Task& task) {
    if (const std::optional<fs::path> folder = findModelWithPooling(name, task)) return *folder;
    return Fetcher(nameToFetch(name), task).fetchAll();
}

fs::path fetchModelConfig(const std::string& name, const Task& task) {
    if (const auto folder = localFolder(name); folder && isFile(*folder / configFile)) {
        return *folder / configFile;
    }
    return Fetcher(nameToFetch(name), task).fetchOne(configFile);
}

bool isSentenceModel(const std::string& name, const Task& task) {
    if (name.starts_with("sentence-transformers/")) return true;  // So presets need no network.
    if (const std::optional<fs::path> folder = findModelWithPooling(name, task))
        return isFile(*folder / poolingFile);
    return Fetcher(nameToFetch(name), task).has(poolingFile);
}

std::optional<fs::path> findModel(const std::string& name) {
    std::optional<fs::path> folder = localFolder(name);
    if (folder && !chooseModelFiles(*folder).problem.empty()) folder.reset();
    return folder;
}

std::optional<std::int64_t> bytesToFetch(const std::string& name, const Task& task) {
    if (findModel(name)) return 0;
    return Fetcher(nameToFetch(name), task).bytesLeft();
}

std::vector<std::string> modelFilesIn(const fs::path& folder) {
    std::vector<std::string> names = chooseModelFiles(folder).names;
    std::ranges::sort(names);
    return names;
}

}  // namespace tailscope
