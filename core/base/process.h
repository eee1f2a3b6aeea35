#pragma once

#include <string>
#include <vector>

namespace tailscope {

struct Finished {
    int status = 0;  ///< 128 plus the number of a signal; 127 if the program cannot be run.
    std::string output;
    std::string errors;
};

/// Runs a program that is on the PATH, with no shell and no input, and waits for it.
Finished runProgram(const std::vector<std::string>& command);

/// Quotes a word for a POSIX shell.
std::string forShell(const std::string& word);

}  // namespace tailscope
