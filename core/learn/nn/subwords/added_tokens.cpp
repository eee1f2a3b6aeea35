#include "core/learn/nn/subwords/added_tokens.h"

namespace tailscope::subwords {
namespace {

/// A regular expression's \w.
bool isOfWord(const CodePoint& letter) {
    const auto code = static_cast<UChar32>(letter.code);
    return u_isUAlphabetic(code) || u_hasBinaryProperty(code, UCHAR_JOIN_CONTROL) ||
           (U_GET_GC_MASK(code) & (U_GC_M_MASK | U_GC_ND_MASK | U_GC_PC_MASK)) != 0;
}

}  // namespace

void AddedTokens::add(CodePointView spelling, const TokenizerJson& token) {
    std::string text;
    for (const CodePoint& letter : spelling) appendUtf8(text, letter.code);
    spellings_.add(text, static_cast<std::int32_t>(tokens_.size()));
    tokens_.push_back({idFrom(member(token, "id")), flag(token, "single_word", false),
                       flag(token, "lstrip", false), flag(token, "rstrip", false)});
}

std::vector<AddedTokens::Part> AddedTokens::split(CodePointView text) const {
    std::vector<Part> parts;
    std::size_t done = 0;
    for (std::size_t index = 0; index < text.size() && !tokens_.empty();) {
        const Trie::Match match = spellings_.longest(text.subspan(index));
        if (match.id == none) {
            ++index;
            continue;
        }
        const Token& token = tokens_[static_cast<std::size_t>(match.id)];
        std::size_t begin = index;
        index += match.length;
        if (token.isWholeWord && ((begin > 0 && isOfWord(text[begin - 1])) ||
                                  (index < text.size() && isOfWord(text[index])))) {
            continue;
        }
        while (token.takesSpaceBefore && begin > done && isSpace(text[begin - 1].code)) --begin;
        while (token.takesSpaceAfter && index < text.size() && isSpace(text[index].code)) ++index;
        if (begin > done) parts.push_back({text.subspan(done, begin - done)});
        parts.push_back({text.subspan(begin, index - begin), token.id});
        done = index;
    }
    if (done < text.size()) parts.push_back({text.subspan(done)});
    return parts;
}

}  // namespace tailscope::subwords
