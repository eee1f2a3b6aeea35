#pragma once

#include <filesystem>
#include <stdexcept>
#include <string>
#include <string_view>

namespace tailscope {

/// A failed operation. The message is written for the user: it names the cause and the fix.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// Bad usage or bad input; nothing was changed. The command line exits with status 2.
class InputError : public Error {
public:
    using Error::Error;

    /// Reads "FILE, line N: PROBLEM". Lines count from 1.
    InputError(const std::filesystem::path& file, std::size_t line, std::string_view problem)
        : Error(file.string() + ", line " + std::to_string(line) + ": " + std::string(problem)) {}
};

/// Thrown by work that was asked to stop.
class Stopped : public Error {
public:
    Stopped() : Error("Stopped.") {}
};

}  // namespace tailscope
