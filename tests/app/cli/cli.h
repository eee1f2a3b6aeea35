#pragma once

#include <string>
#include <vector>

#include <nlohmann/json.hpp>

#include "tests/support/support.h"

namespace tailscope::test {

/// Runs the real program in a folder of its own.
class Cli : public ::testing::Test {
protected:
    struct Result {
        int status = 0;
        std::string output;
        std::string errors;
    };

    /// `prefix` is shell text to put before the program.
    Result run(const std::vector<std::string>& arguments, const std::string& prefix = {});

    /// Adds --json, and expects success.
    nlohmann::json json(std::vector<std::string> arguments);

    /// Expects status 2 and nothing on standard output, and returns the message.
    std::string refusal(const std::vector<std::string>& arguments);

    TemporaryFolder folder;
};

}  // namespace tailscope::test
