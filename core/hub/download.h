#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "core/base/task.h"

namespace tailscope {

struct DownloadPolicy {
    int attempts = 3;
    std::chrono::milliseconds firstPause{500};  ///< Doubles with each retry.
    std::chrono::seconds silence{30};           ///< The timeout for connecting, and between bytes.
};

/// The message names the address and the cause.
class DownloadError : public Error {
public:
    using Error::Error;
};

/// Downloads at most `mostBytes` from an HTTP or HTTPS address. Follows redirects, retries after a
/// transient error, and trusts `SSL_CERT_FILE` if that is set. A stop request takes effect within a
/// fraction of a second.
std::string download(const std::string& url, std::int64_t mostBytes, const Task& task = {},
                     const DownloadPolicy& policy = {});

/// The SHA-256 of `size` bytes, or git's SHA-1 of them as a blob, in lower-case hexadecimal.
/// `nextBlock` returns the bytes in order, and then an empty block.
std::string checksumOf(bool isGitBlob, std::int64_t size,
                       const std::function<std::string_view()>& nextBlock);

}  // namespace tailscope
