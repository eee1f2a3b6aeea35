#include "core/analysis/probing/perturbations.h"

#include <algorithm>
#include <utility>
#include <vector>

#include <unicode/locid.h>
#include <unicode/uchar.h>
#include <unicode/unistr.h>

#include "core/base/hash.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

/// A base character with its combining marks, which a perturbation must keep together.
struct Letter {
    UChar32 base = 0;
    std::string_view bytes;
};

std::vector<Letter> lettersOf(std::string_view text) {
    std::vector<Letter> letters;
    for (std::size_t end = 0, begin = 0; end < text.size();) {
        const std::size_t start = end;
        const auto character = static_cast<UChar32>(nextCodePoint(text, end));
        if (letters.empty() || (U_GET_GC_MASK(character) & U_GC_M_MASK) == 0) {
            letters.push_back({character});
            begin = start;
        }
        letters.back().bytes = Span{begin, end}.of(text);
    }
    return letters;
}

std::string textOf(const std::vector<Letter>& letters) {
    std::string text;
    for (const Letter& letter : letters) text += letter.bytes;
    return text;
}

bool isAlphabetic(const Letter& letter) {
    return u_isalpha(letter.base) != 0;
}

bool endsAClause(const Letter& letter) {
    return u_hasBinaryProperty(letter.base, UCHAR_TERMINAL_PUNCTUATION) != 0;
}

std::string withTypo(std::string_view text, Random& random) {
    // A typo in a short word often makes another word, so short words are the last resort.
    constexpr std::size_t longEnough = 4;
    std::vector<Span> candidates;
    std::size_t wanted = 2;
    for (const Span word : splitWords(text)) {
        const std::vector<Letter> letters = lettersOf(word.of(text));
        if (letters.size() < wanted || !std::ranges::all_of(letters, isAlphabetic)) continue;
        const std::size_t length = std::min(letters.size(), longEnough);
        if (std::exchange(wanted, length) < length) candidates.clear();
        candidates.push_back(word);
    }
    if (candidates.empty()) return std::string(text);

    const Span word = candidates[random.below(candidates.size())];
    std::vector<Letter> letters = lettersOf(word.of(text));
    const auto at =
        letters.begin() + 1 + static_cast<std::ptrdiff_t>(random.below(letters.size() - 1));
    const std::size_t typoKind = random.below(3);
    if (typoKind == 0 && at + 1 != letters.end() && at[0].bytes != at[1].bytes) {
        std::swap(at[0], at[1]);
    } else if (typoKind == 1) {
        letters.erase(at);
    } else {
        letters.insert(at, Letter(*at));
    }
    return std::string(text.substr(0, word.begin)) + textOf(letters) +
           std::string(text.substr(word.end));
}

std::string inOtherCase(std::string_view text, Random& random) {
    const icu::Locale& root = icu::Locale::getRoot();
    const auto source = [text] { return icu::UnicodeString::fromUTF8(text); };
    std::vector<std::string> spellings(3);
    source().toUpper(root).toUTF8String(spellings[0]);
    source().toTitle(nullptr, root).toUTF8String(spellings[1]);
    source().toLower(root).toUTF8String(spellings[2]);
    std::erase(spellings, text);
    return spellings.empty() ? std::string(text) : spellings[random.below(spellings.size())];
}

std::string repunctuated(std::string_view text, Random& random) {
    const std::vector<Letter> letters = lettersOf(trimmed(text));
    std::vector<Letter> bare;
    bare.reserve(letters.size());
    for (std::size_t at = 0; at < letters.size(); ++at) {
        // Keep punctuation inside a token, as in 7:30 and example.com.
        const bool joins = letters[at].base < 0x80 && at + 1 < letters.size() &&
                           u_isalnum(letters[at + 1].base) != 0;
        if (!endsAClause(letters[at]) || joins) bare.push_back(letters[at]);
    }
    if (bare.size() < letters.size()) return std::string(trimmed(textOf(bare)));

    constexpr std::array narrow{".", "?", "!"};
    constexpr std::array wide{"。", "？", "！"};
    const bool isWide = isAlphabetic(letters.back()) && displayWidth(letters.back().bytes) > 1;
    return textOf(letters) + (isWide ? wide : narrow).at(random.below(narrow.size()));
}

std::string withFiller(std::string_view text, Random& random) {
    struct Filler {
        std::string words;
        bool leads = false;
    };
    std::vector<Filler> fillers{{"please", true}, {"kindly", true}, {"excuse me", true},
                                {"please"},       {"thanks"},       {"thank you"}};
    const std::string folded = foldCase(text);
    std::erase_if(fillers, [&folded](const Filler& filler) {
        return folded.find(filler.words.substr(0, 5)) != std::string::npos;
    });
    if (fillers.empty()) return std::string(text);
    const Filler& filler = fillers[random.below(fillers.size())];
    const std::string_view whole = trimmed(text);
    if (filler.leads) return filler.words + ' ' + std::string(whole);

    std::vector<Letter> body = lettersOf(whole);
    while (!body.empty() && (endsAClause(body.back()) || isSpace(body.back().base))) {
        body.pop_back();
    }
    const std::string before = textOf(body);
    return before + ' ' + filler.words + std::string(whole.substr(before.size()));
}

struct Kind {
    std::string_view name;
    std::string_view description;
    std::string (*apply)(std::string_view, Random&);
};

constexpr std::array kinds{
    Kind{"typo", "In one word, a letter is dropped, doubled, or swapped with the next.", withTypo},
    Kind{"case", "The text is put in capitals, in title case or in lower case.", inOtherCase},
    Kind{"punctuation", "Stops, commas and the like are removed; with none, one is added.",
         repunctuated},
    Kind{"filler", "An English courtesy, such as please or thank you, goes before or after.",
         withFiller},
};

const Kind& rowOf(Perturbation kind) {
    return kinds.at(static_cast<std::size_t>(kind));
}

}  // namespace

std::string_view nameOf(Perturbation kind) {
    return rowOf(kind).name;
}

std::string_view describe(Perturbation kind) {
    return rowOf(kind).description;
}

std::optional<std::string> perturb(std::string_view text, Perturbation kind, std::uint64_t seed) {
    if (trimmed(text).empty()) return std::nullopt;
    Random random(seed, stableHash(text, static_cast<std::uint64_t>(kind)));
    std::string changed = rowOf(kind).apply(text, random);
    if (changed == text || trimmed(changed).empty()) return std::nullopt;
    return changed;
}

}  // namespace tailscope
