#include "app/cli/console.h"

#include <csignal>
#include <fmt/format.h>
#include <iostream>
#include <sstream>

#include <nlohmann/json.hpp>
#include <unistd.h>

#include "core/base/files.h"
#include "core/text/escape.h"
#include "core/workbench/datasets/outputs.h"

namespace tailscope::cli {
namespace {

constexpr int wakeSignal = SIGUSR2;

}  // namespace

Console::Console() : workspacePath(environmentVariable("TAILSCOPE_WORKSPACE")) {
    if (workspacePath.empty()) workspacePath = "workspace.tailscope";
    sigset_t signals;
    sigemptyset(&signals);
    for (const int signal : {SIGINT, SIGTERM, wakeSignal}) sigaddset(&signals, signal);
    pthread_sigmask(SIG_BLOCK, &signals, nullptr);
    // The first signal asks the work to save and stop; a later one exits immediately. Tools such as
    // `timeout` send two at once, to the process and to its group, and those count as one.
    signalWatcher_ = std::jthread([this, signals](const std::stop_token& finished) {
        Stopwatch sinceFirst;
        for (int signal = 0; sigwait(&signals, &signal) == 0 && !finished.stop_requested();) {
            if (signal == wakeSignal) continue;
            if (stop_.request_stop()) sinceFirst = {};
            if (sinceFirst.seconds() > 1) std::_Exit(128 + signal);
        }
    });
}

Console::~Console() {
    signalWatcher_.request_stop();
    pthread_kill(signalWatcher_.native_handle(), wakeSignal);
}

void Console::checkOutput(const std::filesystem::path& path,
                          const std::vector<std::filesystem::path>& inputs) const {
    Workspace own = workspace();
    tailscope::checkOutput(own, path, inputs, force);
}

void Console::write(const std::function<void(std::ostream&)>& rows) {
    if (isatty(STDOUT_FILENO) == 0) {
        rows(std::cout);
        return;
    }
    std::ostringstream text;
    rows(text);
    std::cout << escapeControls(text.view());
}

Task Console::task() {
    return {stop_.get_token(), [this](const Progress& progress) { show(progress); },
            [this](const std::string& warning) { note("warning: " + warning); }};
}

void Console::print(const Json& value, const std::function<std::string()>& text) {
    const std::string output =
        json ? value.dump(2, ' ', false, Json::error_handler_t::replace) + '\n' : text();
    const std::scoped_lock lock(mutex_);
    clearProgress();
    std::cout << escapeControls(output);
}

void Console::note(const std::string& message) {
    const std::scoped_lock lock(mutex_);
    clearProgress();
    std::cerr << escapeControls(message) << '\n';
}

void Console::show(const Progress& progress) {
    // A terminal gets one line that is redrawn, and a log gets a line now and then.
    const bool terminal = isatty(STDERR_FILENO) != 0;
    const std::scoped_lock lock(mutex_);
    if (sinceShown_.seconds() < (terminal ? 0.2 : 5)) return;
    sinceShown_ = {};
    clearProgress();
    const std::string share =
        progress.fraction ? fmt::format("{:3.0f}%  ", 100 * *progress.fraction) : "";
    std::cerr << share << escapeControls(progress.stage) << (terminal ? "" : "\n");
    progressOnScreen_ = terminal;
}

void Console::clearProgress() {
    if (std::exchange(progressOnScreen_, false)) std::cerr << "\r\033[K";
}

}  // namespace tailscope::cli
