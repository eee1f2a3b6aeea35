#include "core/text/words.h"

#include <cstdint>
#include <memory>

#include <unicode/brkiter.h>
#include <unicode/uchar.h>
#include <unicode/utext.h>

namespace tailscope {
namespace {

enum class Kind : std::uint8_t { Space, Letter, Digit, Mark, Unspaced, Other };

Kind kindOf(char32_t character) {
    if (isSpace(character)) return Kind::Space;
    if (character < 0x80) {
        if (character >= '0' && character <= '9') return Kind::Digit;
        return (character | 0x20) >= 'a' && (character | 0x20) <= 'z' ? Kind::Letter : Kind::Other;
    }
    const auto codePoint = static_cast<UChar32>(character);
    const std::uint32_t category = U_GET_GC_MASK(codePoint);
    if ((category & U_GC_M_MASK) != 0) return Kind::Mark;
    if ((category & U_GC_N_MASK) != 0) return Kind::Digit;
    if ((category & U_GC_L_MASK) == 0) return Kind::Other;
    // The scripts without spaces are those that allow a line break between any two letters.
    const int lineBreak = u_getIntPropertyValue(codePoint, UCHAR_LINE_BREAK);
    const bool unspaced = lineBreak == U_LB_IDEOGRAPHIC || lineBreak == U_LB_COMPLEX_CONTEXT ||
                          lineBreak == U_LB_CONDITIONAL_JAPANESE_STARTER ||
                          lineBreak == U_LB_NONSTARTER;
    return unspaced ? Kind::Unspaced : Kind::Letter;
}

void appendDictionaryWords(std::string_view text, Span run, std::vector<Span>& words) {
    UErrorCode status = U_ZERO_ERROR;
    // Creating an iterator takes about a millisecond, and threads cannot share one.
    thread_local const std::unique_ptr<icu::BreakIterator> breaks(
        icu::BreakIterator::createWordInstance(icu::Locale::getRoot(), status));
    const icu::LocalUTextPointer source(utext_openUTF8(
        nullptr, text.data() + run.begin, static_cast<std::int64_t>(run.end - run.begin), &status));
    breaks->setText(source.getAlias(), status);
    for (int from = breaks->first(), to = breaks->next(); to != icu::BreakIterator::DONE;
         from = to, to = breaks->next()) {
        words.push_back({run.begin + from, run.begin + to});
    }
}

bool isApostrophe(std::string_view text) {
    return text == "'" || text == "’";
}

/// Whether these letters, after an apostrophe, form a clitic such as 's or 'll.
bool endsAClitic(std::string_view folded) {
    return folded == "s" || folded == "d" || folded == "m" || folded == "ll" || folded == "re" ||
           folded == "ve";
}

/// Adds `run`. If only an apostrophe separates it from the previous word, it may end a clitic.
void appendRun(std::string_view text, Span run, std::vector<Span>& words) {
    const std::string_view gap = words.empty() ? "" : Span{words.back().end, run.begin}.of(text);
    if (isApostrophe(gap)) {
        Span& host = words.back();
        const std::string ending = foldCase(run.of(text));
        if (ending == "t" && (text[host.end - 1] | 0x20) == 'n') {
            run.begin = --host.end;
            if (host.begin == host.end) words.pop_back();
        } else if (endsAClitic(ending)) {
            run.begin = host.end;
        }
    }
    words.push_back(run);
}

}  // namespace

std::vector<Span> splitWords(std::string_view text) {
    std::vector<Span> words;
    for (std::size_t offset = 0; offset < text.size();) {
        Span run{offset, offset};
        bool unspaced = false;
        while (offset < text.size()) {
            const Kind kind = kindOf(nextCodePoint(text, offset));
            if (kind == Kind::Space || kind == Kind::Other) break;
            if (kind == Kind::Mark && run.begin == run.end) break;  // Part of an emoji or a sign.
            unspaced = unspaced || kind == Kind::Unspaced;
            run.end = offset;
        }
        if (unspaced) {
            appendDictionaryWords(text, run, words);
        } else if (run.begin != run.end) {
            appendRun(text, run, words);
        }
    }
    return words;
}

std::vector<Span> splitTokens(std::string_view text) {
    std::vector<Span> tokens;
    Kind open = Kind::Space;
    for (std::size_t offset = 0; offset < text.size();) {
        const std::size_t start = offset;
        const Kind kind = kindOf(nextCodePoint(text, offset));
        const bool continuesRun = kind == open && (kind == Kind::Letter || kind == Kind::Digit);
        if (continuesRun || (kind == Kind::Mark && open != Kind::Space)) {
            tokens.back().end = offset;
            continue;
        }
        if (kind != Kind::Space) tokens.push_back({start, offset});
        open = kind;
    }
    return tokens;
}

std::vector<Span> splitTurn(std::string_view text) {
    std::vector<Span> words;
    for (const Span token : splitTokens(text)) {
        const Span mark = words.empty() ? Span{} : words.back();
        if (mark.end != token.begin || !isApostrophe(mark.of(text))) {
            words.push_back(token);
            continue;
        }
        const std::string ending = foldCase(token.of(text));
        if (endsAClitic(ending)) {
            words.back().end = token.end;
        } else if (ending == "t" && mark.begin > 0 && (text[mark.begin - 1] | 0x20) == 'n') {
            words.pop_back();
            appendRun(text, token, words);
        } else {
            words.push_back(token);
        }
    }
    return words;
}

std::string foldWord(std::string_view word) {
    constexpr std::string_view curly = "’";
    std::string folded = foldCase(word);
    if (const std::size_t at = folded.find(curly); at != std::string::npos)
        folded.replace(at, curly.size(), "'");
    return folded;
}

}  // namespace tailscope
