#pragma once

#include <cstdint>
#include <filesystem>
#include <limits>
#include <string>
#include <vector>

#include "core/base/task.h"

namespace tailscope {

struct Finished {
    int status = 0;  ///< 128 plus the number of a signal; 127 if the program cannot be run.
    std::string output;
    std::string errors;
    bool timedOut = false;
    bool wroteTooMuch = false;
};

struct ProgramOptions {
    std::filesystem::path folder;  ///< Default: the current one.
    std::string input;
    /// It is ended after so many seconds without output, or once it has written more than this.
    double silence = std::numeric_limits<double>::infinity();
    std::uintmax_t mostBytes = 1'000'000'000;
};

/// Runs a program that is on the PATH, with no shell, and waits for it. Stopping the task ends the
/// program, and throws Stopped.
Finished runProgram(std::vector<std::string> command, const ProgramOptions& options = {},
                    const Task& task = {});

/// Quotes a word for a POSIX shell.
std::string forShell(const std::string& word);

}  // namespace tailscope
