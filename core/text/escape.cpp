#include "core/text/escape.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>

#include <unicode/uchar.h>

#include "core/text/unicode.h"

namespace tailscope {
namespace {

constexpr std::string_view replacement = "\uFFFD";

bool isInAddress(char byte) {
    const auto code = static_cast<unsigned char>(byte);
    return code >= 0x80 || std::isalnum(code) != 0 ||
           std::string_view("._%+-'").find(byte) != std::string_view::npos;
}

std::string maskAddresses(std::string_view text) {
    std::string masked;
    for (std::size_t at = 0; at < text.size();) {
        const auto wordEnd = [text](std::size_t from) {
            return static_cast<std::size_t>(
                std::ranges::find_if_not(text.substr(from), isInAddress) - text.begin());
        };
        std::size_t end = wordEnd(at);
        if (end > at && text.substr(end).starts_with('@')) {
            std::string_view host = Span{end + 1, wordEnd(end + 1)}.of(text);
            host = host.substr(0, host.find_last_not_of(".'") + 1);
            if (host.find('.') != std::string_view::npos) {
                masked += "[e-mail]";
                at = end + 1 + host.size();
                continue;
            }
        }
        end = std::max(end, at + 1);
        masked += Span{at, end}.of(text);
        at = end;
    }
    return masked;
}

std::string maskNumbers(std::string_view text) {
    constexpr int fewestDigits = 6;
    std::string masked;
    for (std::size_t at = 0; at < text.size();) {
        int digits = 0;
        std::size_t end = at;  // After the last digit of the run.
        for (std::size_t next = at; next < text.size();) {
            const auto character = static_cast<UChar32>(nextCodePoint(text, next));
            if (u_isdigit(character) != 0) {
                ++digits;
                end = next;
            } else if (digits == 0 || u_isalpha(character) != 0) {
                break;
            }
        }
        if (digits == 0) nextCodePoint(text, end);
        masked += digits >= fewestDigits ? "[number]" : Span{at, end}.of(text);
        at = end;
    }
    return masked;
}

}  // namespace

std::string escapeXml(std::string_view text) {
    std::string escaped;
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const char32_t character = nextCodePoint(text, at);
        switch (character) {
            case '&': escaped += "&amp;"; break;
            case '<': escaped += "&lt;"; break;
            case '>': escaped += "&gt;"; break;
            case '"': escaped += "&quot;"; break;
            case '\'': escaped += "&#39;"; break;
            case '\t':
            case '\n':
            case '\r': escaped += "&#" + std::to_string(character) + ';'; break;
            default:
                const bool isIllegal =
                    character < ' ' || (character >= 0xfffd && character <= 0xffff);
                escaped += isIllegal ? replacement : Span{start, at}.of(text);
        }
    }
    return escaped;
}

std::string escapeMarkdown(std::string_view text) {
    // Forges link addresses, @names and #numbers after they undo escapes; only code is left alone.
    const bool isPlain = !text.starts_with('_') && !text.ends_with('_') &&
                         std::ranges::all_of(text, [](unsigned char byte) {
                             return std::isalnum(byte) != 0 || byte == '_';
                         });
    if (isPlain) return std::string(text);
    std::string inside;
    std::size_t run = 0;
    std::size_t longest = 0;
    for (const char byte : text) {
        run = byte == '`' ? run + 1 : 0;
        longest = std::max(longest, run);
        // A table divides its cells before it looks for code, and takes \| for a bar.
        if (byte == '|') inside += inside.ends_with('\\') ? " \\" : "\\";
        inside += static_cast<unsigned char>(byte) < ' ' ? ' ' : byte;
    }
    const std::string fence(longest + 1, '`');
    const std::string pad = longest > 0 ? " " : "";
    return fence + pad + inside + pad + fence;
}

std::string escapeControls(std::string_view text) {
    std::string escaped;
    escaped.reserve(text.size());
    for (std::size_t at = 0; at < text.size();) {
        const std::size_t start = at;
        const char32_t character = nextCodePoint(text, at);
        // An override or an isolate of direction would reorder the rest of the line.
        const bool reorders = (character >= 0x202a && character <= 0x202e) ||
                              (character >= 0x2066 && character <= 0x2069);
        const bool isControl = character < ' ' || (character >= 0x7f && character < 0xa0);
        if (reorders || (isControl && character != '\n' && character != '\t')) {
            escaped += fmt::format("\\u{:04x}", static_cast<unsigned>(character));
        } else {
            escaped += character == U'\ufffd' ? replacement : Span{start, at}.of(text);
        }
    }
    return escaped;
}

std::string maskPersonal(std::string_view text) {
    return maskNumbers(maskAddresses(text));
}

}  // namespace tailscope
