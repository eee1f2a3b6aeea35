#include "core/text/escape.h"

#include <algorithm>
#include <cctype>
#include <fmt/format.h>
#include <memory>

#include <unicode/regex.h>

#include "core/base/error.h"
#include "core/text/unicode.h"

namespace tailscope {
namespace {

constexpr std::string_view replacement = "\uFFFD";

/// Replaces each match of a regular expression with a label.
class Mask {
public:
    Mask(const std::string& pattern, const char* label) : label_(label) {
        UErrorCode status = U_ZERO_ERROR;
        pattern_.reset(icu::RegexPattern::compile(pattern.c_str(), 0, status));
        if (U_FAILURE(status)) throw Error("ICU could not compile a mask.");
    }

    icu::UnicodeString operator()(const icu::UnicodeString& text) const {
        UErrorCode status = U_ZERO_ERROR;
        const std::unique_ptr<icu::RegexMatcher> matcher(pattern_->matcher(text, status));
        icu::UnicodeString masked = matcher ? matcher->replaceAll(label_, status) : label_;
        return U_FAILURE(status) ? label_ : masked;  // A failure must not reveal the text.
    }

private:
    std::unique_ptr<icu::RegexPattern> pattern_;
    icu::UnicodeString label_;
};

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
    // GitHub and GitLab link addresses, @names and #numbers even when escaped, except in code
    // spans.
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
        // A table is split into cells before code spans are parsed, and reads \| as a literal bar.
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
        // A bidirectional override or isolate would reorder the rest of the line.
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
    // Both take linear time. An address is tried only at the start of a word, and a run of digits
    // that fails has at most five places to start.
    static const Mask addresses(fmt::format(R"((?:\G|(?<![{0}.']))[{0}.']+@[{0}']*\.[{0}.']*[{0}])",
                                            R"(A-Za-z0-9_%+\-\x{80}-\x{10ffff})"),
                                "[e-mail]");
    static const Mask numbers(R"((?:\d[^\p{L}\d]*){5}\d(?:\P{L}*\d)?)", "[number]");
    std::string masked;
    return numbers(addresses(icu::UnicodeString::fromUTF8(text))).toUTF8String(masked);
}

std::string quoteForShell(std::string_view text) {
    const auto isPlain = [](char each) {
        return std::isalnum(static_cast<unsigned char>(each)) != 0 ||
               std::string_view("_-./:=,@").find(each) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain)) return std::string(text);
    std::string quoted = "'";
    for (const char each : text) quoted += each == '\'' ? R"('\'')" : std::string(1, each);
    return quoted + '\'';
}

}  // namespace tailscope
