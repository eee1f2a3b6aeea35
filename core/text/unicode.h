#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Text is UTF-8 and offsets are bytes everywhere in the core. Files count code points and Qt counts
// UTF-16 units; this is the one place that converts.

namespace tailscope {

/// Bytes `begin` up to, and not including, `end`.
struct Span {
    std::size_t begin = 0;
    std::size_t end = 0;

    [[nodiscard]] std::string_view of(std::string_view text) const {
        return text.substr(begin, end - begin);
    }
    auto operator<=>(const Span&) const = default;
};

/// Reads the code point at `offset` and moves past it. A malformed byte gives U+FFFD.
char32_t nextCodePoint(std::string_view text, std::size_t& offset);

/// The offset of the first byte that is not valid UTF-8, if there is one.
std::optional<std::size_t> firstInvalidUtf8(std::string_view text);

std::size_t codePointCount(std::string_view text);
std::size_t utf16Length(std::string_view text);

/// The byte offset after so many code points, or UTF-16 units; absent beyond the end.
std::optional<std::size_t> byteOffsetOfCodePoint(std::string_view text, std::size_t codePoints);
std::optional<std::size_t> byteOffsetOfUtf16(std::string_view text, std::size_t units);

/// The columns that a terminal needs for the text.
std::size_t displayWidth(std::string_view text);

bool isSpace(char32_t codePoint);
std::string_view trimmed(std::string_view text);

/// The runs between white space.
std::vector<Span> splitOnSpace(std::string_view text);

/// Unicode case folding, composed (NFC). The length can change.
std::string foldCase(std::string_view text);

/// Case folded, with white space collapsed and trimmed. Rows with equal results are one utterance.
std::string normalise(std::string_view text);

/// Normalised, and without spaces or punctuation. Rows with equal results are copies of each other.
std::string wordingOf(std::string_view text);

/// Case folded and decomposed (NFD), so that it can be taken a character at a time.
std::string foldAndDecompose(std::string_view text);

/// Without the white space and the invisible marks at its ends.
Span trimSpan(Span span, std::string_view text);

/// A label in its one spelling: trimmed, composed (NFC), and without invisible marks. The joiners
/// and selectors that scripts and emoji need stay.
std::string cleanLabel(std::string_view label);

}  // namespace tailscope
