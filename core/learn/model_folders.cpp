#include "core/learn/model_folders.h"

#include <format>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/hub/models.h"

namespace tailscope {

namespace fs = std::filesystem;

std::string fingerprintOf(const fs::path& folder) {
    Sha256 digest;
    for (const std::string& name : modelFilesIn(folder)) {
        // The standard cache names a file by the hash of its content.
        const fs::path file = fs::canonical(folder / name);
        const bool isBlob = file.parent_path().filename() == "blobs";
        digest.add(std::format("{} {} {} {}\n", name, file.filename().string(), fs::file_size(file),
                               isBlob ? 0 : fs::last_write_time(file).time_since_epoch().count()));
    }
    return digest.finish().substr(0, 16);
}

void copyModel(const fs::path& from, const fs::path& to) {
    if (fs::exists(to)) return;
    const fs::path partial = partialPathOf(to);
    try {
        fs::create_directories(partial);
        for (const std::string& name : modelFilesIn(from))
            fs::copy_file(from / name, partial / name);
        fs::rename(partial, to);
    } catch (const fs::filesystem_error& error) {
        std::error_code ignored;
        fs::remove_all(partial, ignored);
        if (fs::exists(to, ignored)) return;  // Another run was quicker.
        throw Error(std::format("Cannot write {}: {}.", to.string(), error.code().message()));
    }
}

}  // namespace tailscope
