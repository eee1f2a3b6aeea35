#pragma once

#include <algorithm>
#include <optional>
#include <string_view>

namespace tailscope {

constexpr bool isLineEnd(char byte) {
    return byte == '\n' || byte == '\r';
}

/// The lines of a text, which may end in LF, CRLF or CR.
class LineReader {
public:
    explicit LineReader(std::string_view text) : text_(text) {}

    /// Without its line end; absent after the last.
    std::optional<std::string_view> next() {
        if (offset_ >= text_.size()) return std::nullopt;
        const std::string_view rest = text_.substr(offset_);
        const std::string_view line(rest.begin(), std::ranges::find_if(rest, isLineEnd));
        offset_ += line.size() + (rest.substr(line.size()).starts_with("\r\n") ? 2 : 1);
        ++number_;
        return line;
    }

    /// The number of the line that `next` last returned, from 1.
    [[nodiscard]] std::size_t number() const { return number_; }

private:
    std::string_view text_;
    std::size_t offset_ = 0;
    std::size_t number_ = 0;
};

inline std::size_t countLineEnds(std::string_view text) {
    std::size_t ends = 0;
    char previous = 0;
    for (const char byte : text) {
        if (byte == '\r' || (byte == '\n' && previous != '\r')) ++ends;
        previous = byte;
    }
    return ends;
}

/// The line, from 1, that holds the byte at `offset`.
inline std::size_t lineAt(std::string_view text, std::size_t offset) {
    return 1 + countLineEnds(text.substr(0, offset));
}

/// Finds the lines of many places in one text. It is fast when each place is near the last.
class LineCounter {
public:
    explicit LineCounter(std::string_view text) : place_(text.begin()) {}

    /// The line on which `part`, a view into the text, starts.
    std::size_t lineOf(std::string_view part) {
        const char* place = part.begin();
        const auto [from, to] = std::minmax(place, place_);
        const std::size_t ends = countLineEnds({from, to});
        line_ = place < place_ ? line_ - ends : line_ + ends;
        place_ = place;
        return line_;
    }

private:
    const char* place_;
    std::size_t line_ = 1;
};

}  // namespace tailscope
