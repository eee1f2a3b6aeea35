#include "core/text/unicode.h"

#include <algorithm>

#include <unicode/normalizer2.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>
#include <unicode/utf8.h>

namespace tailscope {
namespace {

/// Negative for a malformed sequence.
UChar32 decode(std::string_view text, std::size_t& offset) {
    UChar32 codePoint = 0;
    const auto* bytes = reinterpret_cast<const unsigned char*>(text.data());
    // NOLINTNEXTLINE(bugprone-inc-dec-in-conditions): inside ICU's macro.
    U8_NEXT(bytes, offset, text.size(), codePoint);
    return codePoint;
}

std::size_t utf16Units(char32_t codePoint) {
    return codePoint > 0xffff ? 2 : 1;
}

/// `normalise` in one pass with no decoding, since a log asks for it on millions of lines. Absent
/// for text beyond ASCII.
std::optional<std::string> normaliseAscii(std::string_view text) {
    std::string result(text.size(), ' ');
    char* const begin = result.data();
    char* end = begin;
    unsigned allBits = 0;
    bool afterSpace = true;
    for (const unsigned char byte : text) {
        allBits |= byte;
        // Arithmetic in place of branches, which would be mispredicted at every word.
        const int space =
            static_cast<int>(byte == ' ') | static_cast<int>(byte - unsigned{'\t'} < 5);
        const int lower = byte + 32 * static_cast<int>(byte - unsigned{'A'} < 26);
        *end = static_cast<char>(lower + space * (' ' - lower));
        end += 1 - (space & static_cast<int>(afterSpace));
        afterSpace = space != 0;
    }
    if (allBits >= 0x80) return std::nullopt;
    result.resize(end - begin - (afterSpace && end != begin ? 1 : 0));
    return result;
}

bool isInvisible(char32_t codePoint) {
    const auto character = static_cast<UChar32>(codePoint);
    if (u_charType(character) == U_CONTROL_CHAR) return !isSpace(codePoint);
    return codePoint >= 0x80 &&
           u_hasBinaryProperty(character, UCHAR_DEFAULT_IGNORABLE_CODE_POINT) != 0 &&
           u_hasBinaryProperty(character, UCHAR_VARIATION_SELECTOR) == 0;
}

template <typename Predicate>
std::string without(std::string_view text, const Predicate& isDropped) {
    std::string kept;
    kept.reserve(text.size());
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (!isDropped(nextCodePoint(text, offset))) kept += Span{start, offset}.of(text);
    }
    return kept;
}

bool isAscii(std::string_view text) {
    return std::ranges::all_of(text, [](unsigned char byte) { return byte < 0x80; });
}

std::string inForm(const icu::Normalizer2* (*form)(UErrorCode&), const icu::UnicodeString& text) {
    UErrorCode status = U_ZERO_ERROR;
    std::string result;
    return form(status)->normalize(text, status).toUTF8String(result);
}

}  // namespace

char32_t nextCodePoint(std::string_view text, std::size_t& offset) {
    const UChar32 codePoint = decode(text, offset);
    return codePoint < 0 ? U'\ufffd' : static_cast<char32_t>(codePoint);
}

std::optional<std::size_t> firstInvalidUtf8(std::string_view text) {
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (static_cast<unsigned char>(text[offset]) < 0x80) {
            ++offset;
        } else if (decode(text, offset) < 0) {
            return start;
        }
    }
    return std::nullopt;
}

std::size_t codePointCount(std::string_view text) {
    return static_cast<std::size_t>(
        std::ranges::count_if(text, [](unsigned char byte) { return (byte & 0xc0) != 0x80; }));
}

std::size_t utf16Length(std::string_view text) {
    std::size_t units = 0;
    for (std::size_t at = 0; at < text.size();) units += utf16Units(nextCodePoint(text, at));
    return units;
}

std::optional<std::size_t> byteOffsetOfCodePoint(std::string_view text, std::size_t codePoints) {
    std::size_t offset = 0;
    for (; codePoints > 0; --codePoints) {
        if (offset == text.size()) return std::nullopt;
        decode(text, offset);
    }
    return offset;
}

std::optional<std::size_t> byteOffsetOfUtf16(std::string_view text, std::size_t units) {
    std::size_t offset = 0;
    for (std::size_t passed = 0; passed < units;) {
        if (offset == text.size()) return std::nullopt;
        passed += utf16Units(nextCodePoint(text, offset));
    }
    return offset;
}

std::size_t displayWidth(std::string_view text) {
    std::size_t width = 0;
    for (std::size_t offset = 0; offset < text.size();) {
        const auto codePoint = static_cast<UChar32>(nextCodePoint(text, offset));
        if ((U_GET_GC_MASK(codePoint) & (U_GC_MN_MASK | U_GC_ME_MASK | U_GC_CF_MASK)) != 0)
            continue;
        const int form = u_getIntPropertyValue(codePoint, UCHAR_EAST_ASIAN_WIDTH);
        width += form == U_EA_WIDE || form == U_EA_FULLWIDTH ? 2 : 1;
    }
    return width;
}

bool isSpace(char32_t codePoint) {
    if (codePoint < 0x80) return codePoint == ' ' || (codePoint >= '\t' && codePoint <= '\r');
    return u_isUWhiteSpace(static_cast<UChar32>(codePoint)) != 0;
}

std::string_view trimmed(std::string_view text) {
    for (std::size_t next = 0; !text.empty() && isSpace(nextCodePoint(text, next)); next = 0) {
        text.remove_prefix(next);
    }
    while (!text.empty()) {
        std::size_t start = text.size() - 1;
        while (start > 0 && text.size() - start < 4 && (text[start] & 0xc0) == 0x80) --start;
        std::size_t end = start;
        if (!isSpace(nextCodePoint(text, end)) || end != text.size()) break;
        text.remove_suffix(end - start);
    }
    return text;
}

std::vector<Span> splitOnSpace(std::string_view text) {
    std::vector<Span> runs;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (isSpace(nextCodePoint(text, offset))) continue;
        if (runs.empty() || runs.back().end != start) runs.push_back({start, offset});
        runs.back().end = offset;
    }
    return runs;
}

std::string foldCase(std::string_view text) {
    if (!isAscii(text))
        return inForm(icu::Normalizer2::getNFCInstance,
                      icu::UnicodeString::fromUTF8(text).foldCase());
    std::string folded(text);
    for (char& letter : folded) {
        if (letter >= 'A' && letter <= 'Z') letter += 'a' - 'A';
    }
    return folded;
}

std::string normalise(std::string_view text) {
    if (auto plain = normaliseAscii(text)) return std::move(*plain);
    std::string collapsed;
    collapsed.reserve(text.size());
    bool afterSpace = false;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        if (isSpace(nextCodePoint(text, offset))) {
            afterSpace = !collapsed.empty();
            continue;
        }
        if (afterSpace) collapsed += ' ';
        afterSpace = false;
        for (std::size_t at = start; at < offset; ++at) collapsed += text[at];
    }
    return foldCase(collapsed);
}

std::string wordingOf(std::string_view text) {
    const std::string whole = normalise(text);
    const std::string wording = without(whole, [](char32_t each) {
        return each == ' ' || u_ispunct(static_cast<UChar32>(each)) != 0 || isInvisible(each);
    });
    return wording.empty() ? whole : wording;
}

std::string foldAndDecompose(std::string_view text) {
    if (isAscii(text)) return foldCase(text);
    return inForm(icu::Normalizer2::getNFDInstance, icu::UnicodeString::fromUTF8(text).foldCase());
}

Span trimSpan(Span span, std::string_view text) {
    std::optional<Span> visible;
    for (std::size_t offset = span.begin; offset < std::min(span.end, text.size());) {
        const std::size_t start = offset;
        const char32_t character = nextCodePoint(text, offset);
        if (!isSpace(character) && !isInvisible(character))
            visible = {visible ? visible->begin : start, offset};
    }
    return visible.value_or(Span{span.begin, span.begin});
}

std::string cleanLabel(std::string_view label) {
    if (std::ranges::all_of(label, [](char byte) { return byte > ' ' && byte <= '~'; }))
        return std::string(label);
    const std::string visible = without(
        trimSpan({0, label.size()}, label).of(label),
        [](char32_t each) { return isInvisible(each) && each != U'\u200c' && each != U'\u200d'; });
    return inForm(icu::Normalizer2::getNFCInstance, icu::UnicodeString::fromUTF8(visible));
}

}  // namespace tailscope
