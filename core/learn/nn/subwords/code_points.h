#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include <unicode/uchar.h>

#include "core/text/unicode.h"

namespace tailscope::subwords {

/// A code point on its way through the tokenizer, with the bytes of the text that it came from.
struct CodePoint {
    char32_t code = 0;
    Span span;
};

using CodePoints = std::vector<CodePoint>;
using CodePointView = std::span<const CodePoint>;

CodePoints codePointsOf(std::string_view text);
std::u32string codesOf(std::string_view text);
void appendUtf8(std::string& text, char32_t code);
bool isAscii(CodePointView letters);
bool startsWith(CodePointView letters, std::u32string_view prefix);

/// Whether a version of Unicode had the code point. The tables of the Transformers library are
/// older than ICU's, and models were trained on text that was tokenized with them.
bool isInUnicode(int majorVersion, char32_t code);

/// The general category as one of ICU's U_GC masks; 0 if that version lacked the code point.
std::uint32_t categoryIn(int majorVersion, char32_t code);

/// A letter of a rewritten text. `change` is 1 if it is new, 0 if it takes the place of the next
/// old letter, and -N if N more old letters are dropped after that one.
struct Edit {
    char32_t code = 0;
    int change = 0;
};

/// A new letter has the span of the last old letter that was used up.
CodePoints rewritten(CodePointView letters, const std::vector<Edit>& edits);

}  // namespace tailscope::subwords
