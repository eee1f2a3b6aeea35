#include "core/hub/download.h"

#include <array>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <memory>
#include <span>
#include <utility>

#include <openssl/evp.h>

#include "core/base/wording.h"
#include "core/hub/transfer.h"

namespace tailscope {

std::string download(const std::string& url, std::int64_t mostBytes, const Task& task,
                     const DownloadPolicy& policy) {
    const std::string stage = "Downloading " + url.substr(url.rfind('/') + 1);
    for (int attempt = 1;; ++attempt) {
        std::string body;
        const auto report = [&] {
            task.advance(stage, static_cast<double>(body.size()) / static_cast<double>(mostBytes));
        };
        const auto receive = [&](std::string_view bytes) {
            if (std::cmp_greater(body.size() + bytes.size(), mostBytes)) {
                throw DownloadError(
                    fmt::format("Cannot download {}: it is longer than the {} expected.", url,
                                counted(mostBytes, "byte")));
            }
            body += bytes;
        };
        Transfer transfer({.url = url, .silence = policy.silence});
        if (transfer.run(report, receive)) return body;
        if (attempt >= policy.attempts || !transfer.isRetryable()) {
            throw DownloadError(fmt::format("Cannot download {}: {}.", url, transfer.cause()));
        }
        pause(policy.firstPause * (1 << (attempt - 1)), task);
    }
}

std::string checksumOf(bool isGitBlob, std::int64_t size,
                       const std::function<std::string_view()>& nextBlock) {
    const std::unique_ptr<EVP_MD_CTX, void (*)(EVP_MD_CTX*)> digest(EVP_MD_CTX_new(),
                                                                    EVP_MD_CTX_free);
    if (!digest || EVP_DigestInit(digest.get(), isGitBlob ? EVP_sha1() : EVP_sha256()) != 1) {
        throw Error("OpenSSL could not start a digest.");
    }
    const std::string header = fmt::format("blob {}", size);
    if (isGitBlob) EVP_DigestUpdate(digest.get(), header.c_str(), header.size() + 1);
    for (std::string_view block = nextBlock(); !block.empty(); block = nextBlock()) {
        EVP_DigestUpdate(digest.get(), block.data(), block.size());
    }
    std::array<unsigned char, EVP_MAX_MD_SIZE> bytes{};
    unsigned length = 0;
    EVP_DigestFinal(digest.get(), bytes.data(), &length);
    return fmt::format("{:02x}", fmt::join(std::span(bytes).first(length), ""));
}

}  // namespace tailscope
