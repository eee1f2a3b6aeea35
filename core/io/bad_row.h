#pragma once

#include <string>
#include <string_view>

#include "core/base/error.h"
#include "core/text/unicode.h"

namespace tailscope {

/// A row's problem and its fix, from code that does not know the file and the line.
/// `Collector::read` adds them.
class BadRow : public InputError {
public:
    explicit BadRow(const std::string& problem) : InputError(problem) {}
};

/// A user's value in quotes, cut short enough for a message.
inline std::string shown(std::string_view value) {
    const std::size_t end = byteOffsetOfCodePoint(value, 40).value_or(value.size());
    std::string text = "'";
    for (const unsigned char byte : value.substr(0, end)) {
        text += byte < ' ' ? ' ' : static_cast<char>(byte);
    }
    return text + (end < value.size() ? "...'" : "'");
}

}  // namespace tailscope
