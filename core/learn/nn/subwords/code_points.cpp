#include "core/learn/nn/subwords/code_points.h"

#include <algorithm>
#include <array>

#include <unicode/utf8.h>

namespace tailscope::subwords {

CodePoints codePointsOf(std::string_view text) {
    CodePoints letters;
    letters.reserve(text.size());
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t begin = offset;
        const char32_t code = nextCodePoint(text, offset);
        letters.push_back({code, {begin, offset}});
    }
    return letters;
}

std::u32string codesOf(std::string_view text) {
    std::u32string codes;
    for (std::size_t offset = 0; offset < text.size();) codes += nextCodePoint(text, offset);
    return codes;
}

void appendUtf8(std::string& text, char32_t code) {
    std::array<char, U8_MAX_LENGTH> bytes{};
    std::size_t size = 0;
    U8_APPEND_UNSAFE(bytes, size, code);
    text.append(bytes.data(), size);
}

bool isAscii(CodePointView letters) {
    return std::ranges::all_of(letters, [](const CodePoint& letter) { return letter.code < 0x80; });
}

bool startsWith(CodePointView letters, std::u32string_view prefix) {
    return letters.size() >= prefix.size() &&
           std::ranges::equal(letters.first(prefix.size()), prefix, {}, &CodePoint::code);
}

bool isInUnicode(int majorVersion, char32_t code) {
    if (code < 0x100) return true;
    std::array<std::uint8_t, U_MAX_VERSION_LENGTH> age{};
    u_charAge(static_cast<UChar32>(code), age.data());
    return age[0] != 0 && age[0] <= majorVersion;
}

std::uint32_t categoryIn(int majorVersion, char32_t code) {
    struct Change {
        char32_t code;
        int version;
        std::uint32_t before;
    };
    // The changes since Unicode 8 that move a code point into or out of punctuation or marks.
    static constexpr std::array<Change, 9> changes{{{0x166d, 12, U_GC_PO_MASK},
                                                    {0x1734, 14, U_GC_MN_MASK},
                                                    {0x1885, 9, U_GC_LO_MASK},
                                                    {0x1886, 9, U_GC_LO_MASK},
                                                    {0x1cf2, 12, U_GC_MC_MASK},
                                                    {0x1cf3, 12, U_GC_MC_MASK},
                                                    {0xa9bd, 12, U_GC_MC_MASK},
                                                    {0x111c9, 11, U_GC_PO_MASK},
                                                    {0x1171e, 16, U_GC_MN_MASK}}};
    if (code >= changes.front().code) {
        const auto* change = std::ranges::find(changes, code, &Change::code);
        if (change != changes.end() && majorVersion < change->version) return change->before;
    }
    return isInUnicode(majorVersion, code) ? U_GET_GC_MASK(static_cast<UChar32>(code)) : 0;
}

CodePoints rewritten(CodePointView letters, const std::vector<Edit>& edits) {
    CodePoints result;
    result.reserve(edits.size());
    std::size_t used = 0;
    for (const Edit& edit : edits) {
        const std::size_t source = edit.change > 0 && used > 0 ? used - 1 : used;
        result.push_back({edit.code, letters[std::min(source, letters.size() - 1)].span});
        if (edit.change <= 0) used += static_cast<std::size_t>(1 - edit.change);
    }
    return result;
}

}  // namespace tailscope::subwords
