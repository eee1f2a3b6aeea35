#include "core/hub/pinned_file.h"

#include <fmt/format.h>
#include <optional>
#include <utility>

#include "core/base/files.h"

namespace tailscope {
namespace {

namespace fs = std::filesystem;

/// GitHub holds no larger file.
constexpr std::int64_t largestBlob = 100 << 20;

/// "SHA-256 X, not Y"; empty for the right bytes.
std::string mismatchOf(std::string_view bytes, const PinnedFile& file) {
    const bool isBlob = file.sha256.empty();
    const std::string found =
        checksumOf(isBlob, std::ssize(bytes), [&bytes] { return std::exchange(bytes, {}); });
    const std::string& pinned = isBlob ? file.gitBlobSha1 : file.sha256;
    if (found == pinned) return {};
    return fmt::format("{} {}, not {}", isBlob ? "git blob SHA-1" : "SHA-256", found, pinned);
}

std::optional<std::string> readFrom(const fs::path& folder, const PinnedFile& file) {
    std::error_code ignored;
    if (folder.empty() || !fs::is_regular_file(folder / file.name, ignored)) return std::nullopt;
    return readFile(folder / file.name);
}

std::string offlineAdvice(const PinnedFile& file, const Sources& sources) {
    const std::string mirror =
        sources.mirror.empty()
            ? fmt::format("set TAILSCOPE_DATA to a folder that holds the file as {}", file.name)
            : fmt::format("put the file at {}, where TAILSCOPE_DATA points",
                          (sources.mirror / file.name).string());
    return fmt::format("Without a network, {}. The corpus 'sample' needs no download.", mirror);
}

std::string downloadChecked(const PinnedFile& file, const Sources& sources, const Task& task,
                            const DownloadPolicy& policy) {
    const std::string url = fmt::format("{}/{}", sources.server, file.origin);
    std::string bytes;
    try {
        bytes = download(url, file.sha256.empty() ? largestBlob : file.bytes, task, policy);
    } catch (const DownloadError& error) {
        throw DownloadError(fmt::format("{} {}", error.what(), offlineAdvice(file, sources)));
    }
    if (const std::string mismatch = mismatchOf(bytes, file); !mismatch.empty()) {
        throw DownloadError(
            fmt::format("{} has {}, and was discarded. A proxy or a login page may have "
                        "answered in its place. {}",
                        url, mismatch, offlineAdvice(file, sources)));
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
        const std::string mismatch = mismatchOf(*bytes, file);
        if (mismatch.empty()) return std::move(*bytes);
        throw InputError(fmt::format("{} has {}. Replace it with {}/{}, or unset TAILSCOPE_DATA.",
                                     (sources.mirror / file.name).string(), mismatch,
                                     sources.server, file.origin));
    }
    if (auto bytes = readFrom(sources.cache, file); bytes && mismatchOf(*bytes, file).empty()) {
        return std::move(*bytes);
    }
    std::string bytes = downloadChecked(file, sources, task, policy);
    try {
        if (!sources.cache.empty()) writeFile(sources.cache / file.name, bytes);
    } catch (const Error& error) {
        task.warn(
            fmt::format("{} The download is used but not kept; set TAILSCOPE_CACHE to a "
                        "folder to keep it.",
                        error.what()));
    }
    return bytes;
}

}  // namespace tailscope
