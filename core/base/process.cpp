#include "core/base/process.h"

#include <csignal>
#include <fmt/format.h>
#include <system_error>

#include <fcntl.h>
#include <spawn.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/base/files.h"

namespace tailscope {
namespace {

/// A file in memory. Unlike a pipe it never fills, so no one has to read while the program runs.
class Capture {
public:
    Capture() = default;
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;
    ~Capture() { ::close(descriptor); }

    [[nodiscard]] std::string text() const {
        return readFile(fmt::format("/proc/self/fd/{}", descriptor));
    }

    int descriptor = ::memfd_create("capture", MFD_CLOEXEC);
};

}  // namespace

Finished runProgram(const std::vector<std::string>& command) {
    std::vector<std::string> words = command;
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    const Capture output;
    const Capture errors;
    posix_spawn_file_actions_t files;
    posix_spawn_file_actions_init(&files);
    posix_spawn_file_actions_addopen(&files, STDIN_FILENO, "/dev/null", O_RDONLY, 0);
    posix_spawn_file_actions_adddup2(&files, output.descriptor, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&files, errors.descriptor, STDERR_FILENO);
    // The caller may have blocked signals, and a child would inherit that.
    posix_spawnattr_t attributes;
    posix_spawnattr_init(&attributes);
    sigset_t none;
    sigemptyset(&none);
    posix_spawnattr_setsigmask(&attributes, &none);
    posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETSIGMASK);
    pid_t child = 0;
    const int failure =
        posix_spawnp(&child, arguments[0], &files, &attributes, arguments.data(), environ);
    posix_spawnattr_destroy(&attributes);
    posix_spawn_file_actions_destroy(&files);
    if (failure != 0) return {127, {}, std::generic_category().message(failure)};

    int status = 0;
    while (::waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    return {WIFSIGNALED(status) ? 128 + WTERMSIG(status) : WEXITSTATUS(status), output.text(),
            errors.text()};
}

std::string forShell(const std::string& word) {
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return text + '\'';
}

}  // namespace tailscope
