#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <mutex>
#include <string>
#include <thread>
#include <vector>

#include "core/base/json.h"
#include "core/base/stopwatch.h"
#include "core/store/workspace.h"

namespace tailscope::cli {

/// What every command shares: the workspace, the two output streams and the stop signal.
/// Make it before any other thread, since it blocks signals for the threads that follow.
class Console {
public:
    Console();
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console();

    [[nodiscard]] Workspace workspace() const { return Workspace(workspacePath); }

    /// Throws InputError if writing to `path` would destroy work, unless --force was given.
    void checkOutput(const std::filesystem::path& path,
                     const std::vector<std::filesystem::path>& inputs = {}) const;

    /// Writes exported rows to standard output. On a terminal, control characters are escaped.
    static void write(const std::function<void(std::ostream&)>& rows);

    /// Shows progress and warnings on standard error, and stops on SIGINT or SIGTERM.
    Task task();

    /// Prints a command's result: `value` with --json, and otherwise `text()`.
    void print(const Json& value, const std::function<std::string()>& text);

    void note(const std::string& message);
    void error(const std::string& message) { note("error: " + message); }

    std::filesystem::path workspacePath;
    bool json = false;
    bool force = false;
    bool failed = false;  ///< Set by a command that printed its result and should still exit 1.

private:
    void show(const Progress& progress);
    void clearProgress();

    std::stop_source stop_;
    std::jthread signalWatcher_;
    std::mutex mutex_;
    Stopwatch sinceShown_;
    bool progressOnScreen_ = false;
};

}  // namespace tailscope::cli
