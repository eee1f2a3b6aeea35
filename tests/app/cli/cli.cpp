#include "tests/app/cli/cli.h"

#include <cstdlib>

#include <sys/wait.h>

#include "core/base/files.h"
#include "core/base/process.h"

namespace tailscope::test {

Cli::Result Cli::run(const std::vector<std::string>& arguments, const std::string& prefix) {
    // The models that the user has downloaded must make no difference.
    std::string command =
        "unset TAILSCOPE_WORKSPACE; export HF_HUB_OFFLINE=1 HF_HUB_CACHE=" +
        forShell(folder / ".hub") + " XDG_CONFIG_HOME=" + forShell(folder / ".config") + "; cd " +
        forShell(folder.path()) + " && " + prefix + " " + forShell(programPath("tailscope"));
    for (const std::string& argument : arguments) command += ' ' + forShell(argument);
    // NOLINTNEXTLINE(bugprone-command-processor): the program is tested as a shell would call it.
    const int status = std::system((command + " >.output 2>.errors").c_str());
    return {WEXITSTATUS(status), readFile(folder / ".output"), readFile(folder / ".errors")};
}

nlohmann::json Cli::json(std::vector<std::string> arguments) {
    arguments.emplace_back("--json");
    const Result result = run(arguments);
    EXPECT_EQ(result.status, 0) << result.errors;
    return nlohmann::json::parse(result.output);
}

std::string Cli::refusal(const std::vector<std::string>& arguments) {
    const Result result = run(arguments);
    EXPECT_EQ(result.status, 2) << result.errors;
    EXPECT_EQ(result.output, "");
    return result.errors;
}

}  // namespace tailscope::test
