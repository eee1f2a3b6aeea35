#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/base/task.h"

namespace tailscope {

/// What a reader skipped or altered. Repeats of a message make one warning.
class ReadWarnings {
public:
    void add(const std::string& file, std::size_t line, std::string_view message);

    /// Passes the warnings to the task, and clears them.
    void tell(const Task& task);

private:
    struct Note {
        std::string message;
        std::string file;
        std::size_t firstLine = 0;
        std::int64_t repeats = 0;
    };

    std::vector<Note> notes_;
};

}  // namespace tailscope
