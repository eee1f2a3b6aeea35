#include "core/hub/download.h"

#include <fmt/format.h>
#include <utility>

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
        if (attempt >= policy.attempts || !transfer.mayPass()) {
            throw DownloadError(fmt::format("Cannot download {}: {}.", url, transfer.cause()));
        }
        pause(policy.firstPause * (1 << (attempt - 1)), task);
    }
}

}  // namespace tailscope
