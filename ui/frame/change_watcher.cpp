#include "ui/frame/change_watcher.h"

#include <QTimer>
#include <utility>

#include "ui/frame/shell.h"

namespace tailscope::ui {
namespace {

namespace fs = std::filesystem;

using Stamp = std::vector<std::pair<std::uintmax_t, fs::file_time_type>>;

/// Ignores an empty write-ahead log, which SQLite creates and removes even for a reader.
Stamp stampOf(const fs::path& workspace) {
    Stamp stamp;
    for (const fs::path& file : {workspace, fs::path(workspace.string() + "-wal")}) {
        std::error_code error;
        const std::uintmax_t size = fs::file_size(file, error);
        if (!error && size > 0) stamp.emplace_back(size, fs::last_write_time(file, error));
    }
    return stamp;
}

}  // namespace

void watchForChanges(Shell& shell, QObject* owner) {
    auto* timer = new QTimer(owner);
    timer->callOnTimeout(owner, [&shell, seen = stampOf(shell.state().path())]() mutable {
        // The window's own jobs reload the state when they finish.
        if (shell.isBusy() || shell.state().isLoading()) return;
        const Stamp now = stampOf(shell.state().path());
        if (std::exchange(seen, now) != now) shell.state().reload();
    });
    timer->start(1000);
}

}  // namespace tailscope::ui
