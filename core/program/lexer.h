#pragma once

#include <cstdint>
#include <string_view>

#include "core/text/unicode.h"

namespace tailscope {

enum class TokenKind : std::uint8_t {
    Open,
    Close,
    Caret,
    Hash,
    String,
    OpenString,  ///< It has no closing quote, and runs to the end.
    Symbol,
    End,
};

struct Token {
    TokenKind kind = TokenKind::End;
    Span span;
};

/// The first token at or after `offset`. It never fails, whatever the text.
Token tokenAt(std::string_view text, std::size_t offset);

/// Whether the whole text is one symbol token, with no escapes.
bool isOneSymbol(std::string_view text);

}  // namespace tailscope
