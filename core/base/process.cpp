#include "core/base/process.h"

#include <array>
#include <fstream>
#include <system_error>
#include <tuple>
#include <utility>

#include <reproc++/reproc.hpp>

#include "core/base/files.h"
#include "core/base/scratch_folder.h"
#include "core/base/stopwatch.h"

namespace tailscope {

// The streams go through files, so that a program that never reads its input cannot block us.
Finished runProgram(std::vector<std::string> command, const ProgramOptions& options,
                    const Task& task) {
    namespace fs = std::filesystem;
    using std::chrono::milliseconds;
    const ScratchFolder streams;
    const std::array paths{streams / "input", streams / "output", streams / "errors"};
    if (!(std::ofstream(paths[0], std::ios::binary) << options.input << std::flush))
        throw Error("Cannot write " + paths[0].string() + '.');
    reproc::options how;
    how.redirect.in.path = paths[0].c_str();
    how.redirect.out.path = paths[1].c_str();
    how.redirect.err.path = paths[2].c_str();
    how.stop = {{reproc::stop::terminate, milliseconds(500)},
                {reproc::stop::kill, milliseconds(500)}};
    if (!options.folder.empty()) how.working_directory = options.folder.c_str();
    if (command.at(0).find('/') != std::string::npos) command[0] = options.folder / command[0];
    reproc::process child;
    // reproc starts the child with no signal blocked, whatever the caller has blocked.
    if (const std::error_code error = child.start(command, how)) return {127, {}, error.message()};

    Finished finished;
    Stopwatch sinceOutput;
    for (std::uintmax_t written = 0; !finished.timedOut && !finished.wroteTooMuch;) {
        std::error_code error;
        std::tie(finished.status, error) = child.wait(milliseconds(50));
        task.throwIfStopped();
        const std::uintmax_t output = fs::file_size(paths[1]);
        const std::uintmax_t errors = fs::file_size(paths[2]);
        finished.wroteTooMuch = output > options.mostBytes || errors > ProgramOptions().mostBytes;
        if (!error) break;
        if (error != std::errc::timed_out && error != std::errc::interrupted)
            return {127, {}, error.message()};
        if (std::exchange(written, output) != output) sinceOutput = {};
        finished.timedOut = sinceOutput.seconds() > options.silence;
    }
    child.stop(how.stop);
    if (finished.wroteTooMuch) return finished;
    finished.output = readFile(paths[1]);
    finished.errors = readFile(paths[2]);
    return finished;
}

std::string forShell(const std::string& word) {
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return text + '\'';
}

}  // namespace tailscope
