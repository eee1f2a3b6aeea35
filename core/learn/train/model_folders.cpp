#include "core/learn/train/model_folders.h"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "core/base/files.h"
#include "core/base/hash.h"
#include "core/base/json.h"
#include "core/hub/model_name.h"
#include "core/hub/models.h"

namespace tailscope {

namespace fs = std::filesystem;

std::string fingerprintOf(const fs::path& folder) {
    Sha256 digest;
    for (const std::string& name : modelFilesIn(folder)) {
        // The standard cache names a file by the hash of its content.
        const fs::path file = fs::canonical(folder / name);
        const bool isBlob = file.parent_path().filename() == "blobs";
        digest.add(fmt::format("{} {} {} {}\n", name, file.filename().string(), fs::file_size(file),
                               isBlob ? 0 : fs::last_write_time(file).time_since_epoch().count()));
    }
    return digest.finish().substr(0, 16);
}

std::string copyNameOf(const fs::path& folder) {
    return "encoder-" + fingerprintOf(folder);
}

std::string sourceOf(const fs::path& folder) {
    const std::string name = folder.filename().string();
    const std::string suffix = name.substr(name.find('-') + 1);
    return name.starts_with("encoder-") && isHex(suffix, 16) ? suffix : fingerprintOf(folder);
}

void copyModel(const fs::path& from, const fs::path& to) {
    if (fs::exists(to)) return;
    const fs::path partial = partialPathOf(to);
    try {
        for (const std::string& name : modelFilesIn(from)) {
            fs::create_directories((partial / name).parent_path());
            fs::copy_file(from / name, partial / name);
        }
        fs::rename(partial, to);
    } catch (const fs::filesystem_error& error) {
        std::error_code ignored;
        fs::remove_all(partial, ignored);
        if (fs::exists(to, ignored)) return;  // Another run was quicker.
        throw Error(fmt::format("Cannot write {}: {}.", to.string(), error.code().message()));
    }
}

void dropLocalPaths(const fs::path& folder) {
    for (const char* name : {"config.json", "tokenizer_config.json"}) {
        if (!fs::exists(folder / name)) continue;
        Json settings = tryReadJson(readFile(folder / name));
        if (!settings.is_object()) continue;
        std::vector<std::string> paths;
        for (const auto& [key, value] : settings.items()) {
            if (key.ends_with("name_or_path") || key.ends_with("_file") || key.ends_with("_dir"))
                paths.push_back(key);
        }
        for (const std::string& key : paths) settings.erase(key);
        if (!paths.empty()) writeFile(folder / name, settings.dump(2));
    }
}

}  // namespace tailscope
