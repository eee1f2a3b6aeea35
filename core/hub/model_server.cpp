#include "core/hub/model_server.h"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <ctime>
#include <fmt/format.h>
#include <utility>

#include "core/base/files.h"
#include "core/base/wording.h"
#include "core/hub/download.h"
#include "core/hub/transfer.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

using std::chrono::seconds;

/// The hub counts requests over five minutes.
constexpr seconds longestWait{300};

seconds timeoutFrom(const char* variable) {
    const double given = std::strtod(environmentVariable(variable).c_str(), nullptr);
    if (!(given > 0)) return DownloadPolicy().silence;
    return seconds(std::lround(std::clamp(given, 1.0, 30000.0)));  // libcurl's range.
}

bool isSet(const char* variable) {
    const std::string value = foldCase(environmentVariable(variable));
    return value == "1" || value == "true" || value == "yes" || value == "on";
}

std::string findToken() {
    if (isSet("HF_HUB_DISABLE_IMPLICIT_TOKEN")) return {};
    std::string token = environmentVariable("HF_TOKEN");
    if (trimmed(token).empty()) {
        std::filesystem::path file = environmentVariable("HF_TOKEN_PATH");
        if (file.empty()) file = huggingFaceHome() / "token";
        std::error_code ignored;
        if (std::filesystem::is_regular_file(file, ignored)) token = readFile(file);
    }
    token = std::string(trimmed(token));
    return token.substr(0, token.find_first_of("\r\n"));
}

/// Empty for an ETag that is neither of the hub's kinds of hash.
std::string hashIn(std::string etag) {
    if (etag.starts_with("W/")) etag.erase(0, 2);
    std::erase(etag, '"');
    return isHex(etag, 40) || isHex(etag, 64) ? etag : "";
}

/// The hub's own header reads `"resolvers";r=0;t=55`, on every answer. Retry-After holds seconds or
/// a date.
std::optional<seconds> waitAskedBy(const Transfer& transfer) {
    std::string limit = transfer.header("RateLimit");
    std::erase(limit, ' ');
    if (const std::size_t mark = limit.find(";t=");
        transfer.status() == 429 && mark != std::string::npos) {
        limit.erase(0, mark + 3);
        if (const auto number = wholeNumber(limit.substr(0, limit.find_first_of(";,"))))
            return seconds(*number);
    }
    if (const auto number = transfer.numericHeader("Retry-After")) return seconds(*number);
    const std::time_t date = curl_getdate(transfer.header("Retry-After").c_str(), nullptr);
    if (date < 0) return std::nullopt;
    return seconds(std::max<std::time_t>(0, date - std::time(nullptr)));
}

}  // namespace

bool isOffline() {
    return isSet("HF_HUB_OFFLINE");
}

ModelServer::ModelServer(ModelName name)
    : name_(std::move(name)),
      endpoint_(environmentVariable("HF_ENDPOINT")),
      token_(findToken()),
      hasToken_(!token_.empty()) {
    while (endpoint_.ends_with('/')) endpoint_.pop_back();
    if (endpoint_.empty()) endpoint_ = "https://huggingface.co";
}

std::string ModelServer::urlOf(const std::string& file) const {
    std::string revision;
    for (const char letter : name_.revision)
        revision += letter == '/' ? "%2F" : std::string{letter};
    return fmt::format("{}/{}/resolve/{}/{}", endpoint_, name_.repository, revision, file);
}

std::string ModelServer::explain(const Transfer& transfer, const std::string& file) const {
    const std::string& model = name_.repository;
    const long status = transfer.wasRefused() && transfer.stayedOnHost() ? transfer.status() : 0;
    const std::string code = transfer.header("X-Error-Code");
    const std::string access =
        !hasToken_ ? fmt::format("set HF_TOKEN to a token from {}/settings/tokens", endpoint_)
                   : "check that your token (HF_TOKEN, or the saved one) is valid and may read it";
    if (code == "GatedRepo") {
        return fmt::format("The model {0} is gated. Accept its terms at {1}/{0}, and {2}.", model,
                           endpoint_, access);
    }
    if (status == 401 || status == 403) {  // The hub does not say which.
        return fmt::format(
            "The model {} is private or does not exist at {}, and no folder has that name. Check "
            "the spelling; if it is private, {}.",
            model, endpoint_, access);
    }
    if (status == 404 && code == "EntryNotFound") {
        return fmt::format("The model {} has no {}. Choose one that Transformers can load.", model,
                           file);
    }
    if (status == 404 && code != "RepoNotFound" && name_.revision != "main") {
        return fmt::format(
            "The revision '{}' of {} was not found at {}. Check both names; a mirror may serve "
            "only 'main'.",
            name_.revision, model, endpoint_);
    }
    if (status == 404 && file == "config.json") {
        return fmt::format(
            "The model {} was not found at {}, and no folder has that name. Check the spelling.",
            model, endpoint_);
    }
    std::string advice = "Check the network, any proxy and HF_ENDPOINT, or name a model's folder";
    if (transfer.wasRefused()) advice = "Try again later";
    if (status == 429) {
        advice = fmt::format(
            "It has had too many requests; try again in {}{}",
            duration(static_cast<double>(waitAskedBy(transfer).value_or(longestWait).count())),
            token_.empty() ? ", or set HF_TOKEN for a higher limit" : "");
    }
    return fmt::format("Cannot download {}: {}. {}. What was downloaded is kept.", urlOf(file),
                       transfer.cause(), advice);
}

bool ModelServer::dropsToken(const Transfer& transfer) const {
    return transfer.status() == 401 && !std::exchange(token_, {}).empty();
}

void ModelServer::waitOrGiveUp(const Transfer& transfer, const std::string& file, int failures,
                               const Task& task) const {
    if (dropsToken(transfer)) return;
    const DownloadPolicy policy;
    const std::optional<seconds> asked = waitAskedBy(transfer);
    if (!transfer.isRetryable() || failures >= policy.attempts || asked > longestWait) {
        throw InputError(explain(transfer, file));
    }
    const std::chrono::milliseconds wait = asked ? *asked : policy.firstPause * (1 << failures) / 2;
    task.advance(fmt::format("Trying again in {}: {}",
                             duration(std::chrono::duration<double>(wait).count()),
                             transfer.cause()));
    pause(wait, task);
}

std::optional<RemoteFile> ModelServer::ask(const std::string& file, const Task& task) const {
    for (int failures = 1;; ++failures) {
        Transfer transfer({.url = urlOf(file),
                           .silence = timeoutFrom("HF_HUB_ETAG_TIMEOUT"),
                           .token = token_,
                           .headersOnly = true});
        const bool isAnswered =
            transfer.run([&] { task.advance("Looking up " + name_.repository); });
        // The hub sends a large file's hash with its redirect to a storage host, whose own ETag is
        // not a hash.
        RemoteFile found{.name = file,
                         .commit = transfer.earliestHeader("X-Repo-Commit"),
                         .hash = hashIn(transfer.earliestHeader("X-Linked-Etag")),
                         .bytes = wholeNumber(transfer.earliestHeader("X-Linked-Size"))};
        if (!isHex(found.commit, 40)) found.commit.clear();
        if (isAnswered && found.hash.empty() && transfer.stayedOnHost()) {
            found.hash = hashIn(transfer.header("ETag"));
        }
        if (isAnswered && !found.bytes) found.bytes = transfer.numericHeader("Content-Length");
        if (found.bytes == 0) found.bytes.reset();
        if (isAnswered || (!transfer.stayedOnHost() && !found.hash.empty())) return found;
        if (transfer.status() == 404 && file != "config.json") return std::nullopt;
        waitOrGiveUp(transfer, file, failures, task);
    }
}

void ModelServer::receive(const RemoteFile& file, CacheFile& partial, const Task& task) const {
    const auto report = [&] {
        std::optional<double> fraction;
        if (file.bytes) {
            fraction = static_cast<double>(partial.size()) / static_cast<double>(*file.bytes);
        }
        task.advance(fmt::format("Downloading {} of {}", file.name, name_.repository), fraction);
    };
    std::int64_t furthest = partial.size();
    for (int failures = 1; partial.size() != file.bytes; ++failures) {
        // A download is resumed only if a hash can show that both parts belong to the same file.
        if (file.hash.empty() || (file.bytes && partial.size() > *file.bytes)) partial.clear();
        const std::int64_t from = partial.size();
        partial.needRoomFor(file.bytes.value_or(0) - from);
        Transfer transfer({.url = urlOf(file.name),
                           .silence = timeoutFrom("HF_HUB_DOWNLOAD_TIMEOUT"),
                           .token = token_,
                           .from = from});
        bool isFirst = true;
        const auto write = [&](std::string_view bytes) {
            if (std::exchange(isFirst, false) && transfer.status() != 206) partial.clear();
            if (file.bytes && partial.size() + std::ssize(bytes) > *file.bytes) {
                partial.clear();
                throw DownloadError(fmt::format(
                    "The download of {} is damaged: it is longer than the {} announced. Try again.",
                    urlOf(file.name), counted(*file.bytes, "byte")));
            }
            partial.append(bytes);
        };
        if (transfer.run(report, write)) return;
        if (from > 0 && transfer.status() == 416) return;  // Nothing is left; the hash decides.
        if (partial.size() > furthest) failures = 1;       // Progress resets the retries.
        furthest = std::max(furthest, partial.size());
        waitOrGiveUp(transfer, file.name, failures, task);
    }
}

std::string ModelServer::fetch(const RemoteFile& file, CacheFile& partial, const Task& task) const {
    if (file.hash.empty()) partial.clear();
    // The second attempt starts from an empty file, in case an earlier run left damaged bytes.
    for (int round = 1;; ++round) {
        receive(file, partial, task);
        task.advance(fmt::format("Checking {} of {}", file.name, name_.repository), 1);
        std::string hash = partial.hash(file.hash.empty() ? 64 : file.hash.size(), task);
        const std::int64_t size = partial.size();
        if (file.hash.empty() ? size == file.bytes.value_or(size) : hash == file.hash) return hash;
        partial.clear();
        if (round == 2) {
            throw DownloadError(fmt::format(
                "The download of {} is damaged, and was discarded: {}. A proxy or a login page may "
                "have answered in its place. Try again, or on another network.",
                urlOf(file.name),
                file.hash.empty() ? "it is shorter than announced"
                                  : fmt::format("its hash is {}, not {}", hash, file.hash)));
        }
    }
}

}  // namespace tailscope
