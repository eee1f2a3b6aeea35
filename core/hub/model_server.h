#pragma once

#include <cstdint>
#include <optional>
#include <string>

#include "core/base/task.h"
#include "core/hub/model_cache.h"
#include "core/hub/model_name.h"

namespace tailscope {

class Transfer;

/// A file's metadata from the server. A mirror may omit everything but the name.
struct RemoteFile {
    std::string name;
    std::string commit;
    std::string hash;
    std::optional<std::int64_t> bytes;
};

/// Whether HF_HUB_OFFLINE forbids the network.
bool isOffline();

/// One repository at HF_ENDPOINT. Transient errors are retried; others throw InputError.
class ModelServer {
public:
    explicit ModelServer(ModelName name);

    /// Absent if the repository lacks the file. Throws if that file is config.json, or access is
    /// refused.
    [[nodiscard]] std::optional<RemoteFile> ask(const std::string& file, const Task& task) const;

    /// Completes `partial`, and returns its hash, which is `file.hash` if that is known.
    std::string fetch(const RemoteFile& file, CacheFile& partial, const Task& task) const;

private:
    [[nodiscard]] std::string urlOf(const std::string& file) const;
    [[nodiscard]] std::string explain(const Transfer& transfer, const std::string& file) const;
    void waitOrGiveUp(const Transfer& transfer, const std::string& file, int failures,
                      const Task& task) const;
    void receive(const RemoteFile& file, CacheFile& partial, const Task& task) const;

    /// Discards the token after a 401, and returns whether there was one. The hub refuses an
    /// expired token even for a public model.
    [[nodiscard]] bool dropsToken(const Transfer& transfer) const;

    ModelName name_;
    std::string endpoint_;
    mutable std::string token_;
    bool hasToken_;
};

}  // namespace tailscope
