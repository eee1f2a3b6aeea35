#include "core/hub/pinned_file.h"

#include <format>
#include <optional>

#include "core/base/files.h"
#include "core/base/hash.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

std::optional<std::string> readFrom(const fs::path& folder, const PinnedFile& file) {
    std::error_code ignored;
    if (folder.empty() || !fs::is_regular_file(folder / file.name, ignored)) return std::nullopt;
    return readFile(folder / file.name);
}

std::string offlineAdvice(const PinnedFile& file, const Sources& sources) {
    const std::string mirror =
        sources.mirror.empty()
            ? std::format("set TAILSCOPE_DATA to a folder that holds the file as {}", file.name)
            : std::format("put the file at {}, where TAILSCOPE_DATA points",
                          (sources.mirror / file.name).string());
    return std::format("Without a network, {}. The corpus 'sample' needs no download.", mirror);
}

std::string downloadChecked(const PinnedFile& file, const Sources& sources, const Task& task,
                            const DownloadPolicy& policy) {
    const std::string url = std::format("{}/{}", sources.server, file.origin);
    std::string bytes;
    try {
        bytes = download(url, file.bytes, task, policy);
    } catch (const DownloadError& error) {
        throw DownloadError(std::format("{} {}", error.what(), offlineAdvice(file, sources)));
    }
    if (const std::string found = sha256(bytes); found != file.sha256) {
        throw DownloadError(std::format(
            "{} has SHA-256 {}, not {}, and was discarded. A proxy or a login page may have "
            "answered in its place. {}",
            url, found, file.sha256, offlineAdvice(file, sources)));
    }
    return bytes;
}

}  // namespace

Sources Sources::fromEnvironment() {
    Sources sources{.mirror = environmentVariable("TAILSCOPE_DATA"),
                    .server = environmentVariable("TAILSCOPE_DATA_URL")};
    if (sources.server.empty()) sources.server = "https://raw.githubusercontent.com";
    if (sources.server.ends_with('/')) sources.server.pop_back();
    if (const fs::path own = environmentVariable("TAILSCOPE_CACHE"); !own.empty()) {
        sources.cache = own / "downloads";
    } else if (const fs::path shared = environmentVariable("XDG_CACHE_HOME"); !shared.empty()) {
        sources.cache = shared / "tailscope/downloads";
    } else if (const fs::path home = environmentVariable("HOME"); !home.empty()) {
        sources.cache = home / ".cache/tailscope/downloads";
    }
    return sources;
}

std::string loadPinnedFile(const PinnedFile& file, const Sources& sources, const Task& task,
                           const DownloadPolicy& policy) {
    task.advance("Looking for " + file.name, 0);
    if (auto bytes = readFrom(sources.mirror, file)) {
        const std::string found = sha256(*bytes);
        if (found == file.sha256) return std::move(*bytes);
        throw InputError(std::format(
            "{} has SHA-256 {}, not {}. Replace it with {}/{}, or unset TAILSCOPE_DATA.",
            (sources.mirror / file.name).string(), found, file.sha256, sources.server,
            file.origin));
    }
    if (auto bytes = readFrom(sources.cache, file); bytes && sha256(*bytes) == file.sha256) {
        return std::move(*bytes);
    }
    std::string bytes = downloadChecked(file, sources, task, policy);
    try {
        if (!sources.cache.empty()) writeFile(sources.cache / file.name, bytes);
    } catch (const Error& error) {
        task.warn(
            std::format("{} The download is used but not kept; set TAILSCOPE_CACHE to a "
                        "folder to keep it.",
                        error.what()));
    }
    return bytes;
}

}  // namespace tailscope
