#include "core/program/lexer.h"

#include <algorithm>

namespace tailscope {
namespace {

/// The length in bytes of the white space character at `offset`, or 0 if there is none.
std::size_t spaceAt(std::string_view text, std::size_t offset) {
    const auto byte = static_cast<unsigned char>(text[offset]);
    if (byte < 0x80) return byte == ' ' || (byte >= '\t' && byte <= '\r') ? 1 : 0;
    std::size_t next = offset;
    return isSpace(nextCodePoint(text, next)) ? next - offset : 0;
}

TokenKind kindOf(char first) {
    switch (first) {
        case '(': return TokenKind::Open;
        case ')': return TokenKind::Close;
        case '^': return TokenKind::Caret;
        case '#': return TokenKind::Hash;
        case '"': return TokenKind::String;
        default: return TokenKind::Symbol;
    }
}

}  // namespace

Token tokenAt(std::string_view text, std::size_t offset) {
    while (offset < text.size() && spaceAt(text, offset) > 0) offset += spaceAt(text, offset);
    if (offset >= text.size()) return {TokenKind::End, {text.size(), text.size()}};

    const TokenKind kind = kindOf(text[offset]);
    const auto after = [text](std::size_t at) { return at + (text[at] == '\\' ? 2 : 1); };
    std::size_t end = after(offset);
    if (kind == TokenKind::String) {
        while (end < text.size() && text[end] != '"') end = after(end);
        if (end >= text.size()) return {TokenKind::OpenString, {offset, text.size()}};
        ++end;
    } else if (kind == TokenKind::Symbol) {
        while (end < text.size() && kindOf(text[end]) == kind && spaceAt(text, end) == 0) {
            end = after(end);
        }
    }
    return {kind, {offset, std::min(end, text.size())}};
}

bool isOneSymbol(std::string_view text) {
    const Token token = tokenAt(text, 0);
    return token.kind == TokenKind::Symbol && token.span == Span{0, text.size()} &&
           text.find('\\') == std::string_view::npos;
}

}  // namespace tailscope
