#include "core/base/process.h"

#include <system_error>
#include <tuple>

#include <reproc++/drain.hpp>
#include <reproc++/reproc.hpp>

namespace tailscope {

Finished runProgram(const std::vector<std::string>& command) {
    reproc::options options;
    options.redirect.in.type = reproc::redirect::discard;
    options.redirect.err.type = reproc::redirect::pipe;
    reproc::process child;
    // reproc starts the child with no signal blocked, whatever the caller has blocked.
    if (const std::error_code error = child.start(command, options)) {
        return {127, {}, error.message()};
    }
    Finished finished;
    std::error_code error;
    do {  // A signal handler in this process interrupts either call.
        error = reproc::drain(child, reproc::sink::string(finished.output),
                              reproc::sink::string(finished.errors));
        if (!error) std::tie(finished.status, error) = child.wait(reproc::infinite);
    } while (error == std::errc::interrupted);
    return error ? Finished{127, {}, error.message()} : finished;
}

std::string forShell(const std::string& word) {
    std::string text = "'";
    for (const char letter : word) text += letter == '\'' ? R"('\'')" : std::string(1, letter);
    return text + '\'';
}

}  // namespace tailscope
