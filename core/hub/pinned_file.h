#pragma once

#include <cstdint>
#include <string>

#include "core/hub/catalog.h"
#include "core/hub/download.h"

namespace tailscope {

/// A file of the catalog, known by its hash.
struct PinnedFile {
    std::string name;    ///< Its path in the mirror and in the cache.
    std::string origin;  ///< REPOSITORY/COMMIT/PATH, which follows the server in its address.
    std::string sha256;
    std::int64_t bytes = 0;
    /// In place of `sha256`, for a file that is known only from its repository's listing. `bytes`
    /// is then an estimate.
    std::string gitBlobSha1;
};

/// Returns the verified bytes. Tries the mirror, the cache and the server in turn; a download is
/// cached.
std::string loadPinnedFile(const PinnedFile& file, const Sources& sources, const Task& task = {},
                           const DownloadPolicy& policy = {});

}  // namespace tailscope
