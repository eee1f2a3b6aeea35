#pragma once

#include <chrono>
#include <cstdint>
#include <string>

#include "core/base/task.h"

namespace tailscope {

struct DownloadPolicy {
    int attempts = 3;
    std::chrono::milliseconds firstPause{500};  ///< Doubles with each retry.
    std::chrono::seconds silence{30};           ///< To connect, and between bytes.
};

/// The message names the address and the cause.
class DownloadError : public Error {
public:
    using Error::Error;
};

/// The body at an HTTP or HTTPS address, of which no more than `mostBytes` are accepted. Follows
/// redirects, tries again after a fault that may pass, and trusts `SSL_CERT_FILE` if that is set.
/// Stops within a fraction of a second.
std::string download(const std::string& url, std::int64_t mostBytes, const Task& task = {},
                     const DownloadPolicy& policy = {});

/// The SHA-256 of `size` bytes, or git's SHA-1 of them as a blob, in lower-case hexadecimal.
/// `nextBlock` returns the bytes in order, and then an empty block.
std::string checksumOf(bool isGitBlob, std::int64_t size,
                       const std::function<std::string_view()>& nextBlock);

}  // namespace tailscope
