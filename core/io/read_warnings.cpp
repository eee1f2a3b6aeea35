#include "core/io/read_warnings.h"

#include <algorithm>
#include <fmt/format.h>
#include <utility>

#include "core/base/wording.h"

namespace tailscope {

void ReadWarnings::add(const std::string& file, std::size_t line, std::string_view message) {
    if (const auto known = std::ranges::find(notes_, message, &Note::message);
        known != notes_.end()) {
        ++known->repeats;
    } else {
        notes_.push_back({.message = std::string(message), .file = file, .firstLine = line});
    }
}

void ReadWarnings::tell(const Task& task) {
    for (const Note& note : std::exchange(notes_, {})) {
        const std::string more =
            note.repeats > 0 ? " and " + withCommas(note.repeats) + " more" : "";
        task.warn(fmt::format("{}, line {}{}: {}", note.file, note.firstLine, more, note.message));
    }
}

}  // namespace tailscope
