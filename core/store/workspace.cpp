#include "core/store/workspace.h"

#include <fmt/format.h>

#include "core/base/files.h"
#include "core/store/connection.h"

namespace tailscope {

namespace fs = std::filesystem;

Workspace::Workspace(fs::path path) : path_(std::move(path)) {
    std::error_code ignored;
    // The models and SQLite's log lie beside the file itself, whichever link leads to it.
    if (fs::is_symlink(path_, ignored) && fs::is_regular_file(path_, ignored))
        path_ = fs::canonical(path_);
    if (path_.empty() || fs::is_directory(path_, ignored)) {
        throw InputError(fmt::format("A workspace is a file, such as {}; '{}' is a folder.",
                                     (path_ / "workspace.tailscope").string(), path_.string()));
    }
    forReading();
}

Workspace::Workspace(Workspace&&) noexcept = default;
Workspace& Workspace::operator=(Workspace&&) noexcept = default;
Workspace::~Workspace() = default;

fs::path Workspace::modelsFolder() const {
    return path_.string() + ".models";
}

fs::path Workspace::makeModelsFolder() const {
    createFolderLike(modelsFolder(), path_);
    return modelsFolder();
}

Connection* Workspace::forReading() {
    std::error_code ignored;
    return connection_ || fs::exists(path_, ignored) ? &forWriting() : nullptr;
}

Connection& Workspace::forWriting() try {
    if (!connection_) {
        std::error_code ignored;
        fs::create_directories(path_.parent_path(), ignored);
        connection_ = std::make_unique<Connection>(path_);
        finishUpgrade();
    }
    return *connection_;
} catch (const SQLite::Exception& failure) {
    explain(failure, path_);
}

}  // namespace tailscope
