#include "core/learn/nn/subwords/normalisers.h"

#include <algorithm>
#include <array>
#include <fmt/format.h>
#include <utility>

#include <nlohmann/json.hpp>
#include <unicode/normalizer2.h>

#include "core/base/error.h"
#include "core/learn/nn/subwords/character_map.h"

namespace tailscope::subwords {
namespace {

constexpr int bertUnicode = 8;
constexpr int decompositionUnicode = 9;

bool isControl(char32_t code) {
    if (code == '\t' || code == '\n' || code == '\r') return false;
    if (code < 0x80) return code < 0x20 || code == 0x7f;
    return code == 0xfffd ||
           (categoryIn(bertUnicode, code) & (U_GC_CC_MASK | U_GC_CF_MASK | U_GC_CO_MASK)) != 0;
}

void clean(CodePoints& letters) {
    std::erase_if(letters, [](const CodePoint& letter) { return isControl(letter.code); });
    for (CodePoint& letter : letters) {
        if (isSpace(letter.code)) letter.code = ' ';
    }
}

bool isIdeograph(const CodePoint& letter) {
    constexpr std::array<std::pair<char32_t, char32_t>, 7> blocks{{{0x3400, 0x4dbf},
                                                                   {0x4e00, 0x9fff},
                                                                   {0xf900, 0xfaff},
                                                                   {0x20000, 0x2a6df},
                                                                   {0x2a700, 0x2b81f},
                                                                   {0x2b920, 0x2ceaf},
                                                                   {0x2f800, 0x2fa1f}}};
    return letter.code >= blocks[0].first && std::ranges::any_of(blocks, [&](const auto& block) {
               return letter.code >= block.first && letter.code <= block.second;
           });
}

void spaceIdeographs(CodePoints& letters) {
    if (std::ranges::none_of(letters, isIdeograph)) return;
    for (const CodePoint& letter : std::exchange(letters, {})) {
        if (isIdeograph(letter)) {
            letters.insert(letters.end(), {{' ', letter.span}, letter, {' ', letter.span}});
        } else {
            letters.push_back(letter);
        }
    }
}

void lowercase(CodePoints& letters) {
    constexpr char32_t dottedCapitalI = 0x130;  // The one letter whose lower case is two.
    if (std::ranges::find(letters, dottedCapitalI, &CodePoint::code) != letters.end()) {
        for (const CodePoint& letter : std::exchange(letters, {})) {
            letters.push_back(letter);
            if (letter.code == dottedCapitalI) letters.push_back({0x307, letter.span});
        }
    }
    for (CodePoint& letter : letters) {
        letter.code = static_cast<char32_t>(u_tolower(static_cast<UChar32>(letter.code)));
    }
}

/// Canonical composition: a letter joins the last starter, unless a mark of its class or a higher
/// one lies between them.
std::vector<Edit> composed(const std::vector<Edit>& edits,
                           const std::function<int(const Edit&)>& classOf) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* form = icu::Normalizer2::getNFCInstance(status);
    std::vector<Edit> result;
    std::optional<std::size_t> starter;
    for (const Edit& edit : edits) {
        if (starter && (*starter + 1 == result.size() || classOf(result.back()) < classOf(edit))) {
            Edit& first = result[*starter];
            const UChar32 both = form->composePair(static_cast<UChar32>(first.code),
                                                   static_cast<UChar32>(edit.code));
            if (both >= 0 && isInUnicode(decompositionUnicode, static_cast<char32_t>(both))) {
                first = {static_cast<char32_t>(both), first.change + edit.change - 1};
                continue;
            }
        }
        if (classOf(edit) == 0) starter = result.size();
        result.push_back(edit);
    }
    return result;
}

/// One of Unicode's four normal forms.
Normaliser normalForm(bool compatibility, bool composes) {
    UErrorCode status = U_ZERO_ERROR;
    const icu::Normalizer2* form = compatibility ? icu::Normalizer2::getNFKDInstance(status)
                                                 : icu::Normalizer2::getNFDInstance(status);
    if (U_FAILURE(status)) throw Error("ICU could not load its tables of decompositions.");
    const auto combiningClass = [form](const Edit& edit) {
        const int found = form->getCombiningClass(static_cast<UChar32>(edit.code));
        return found != 0 && isInUnicode(decompositionUnicode, edit.code) ? found : 0;
    };
    return [form, combiningClass, composes](CodePoints& letters) {
        if (isAscii(letters)) return;
        std::vector<Edit> edits;
        edits.reserve(letters.size());
        icu::UnicodeString parts;
        for (const CodePoint& letter : letters) {
            if (!form->getDecomposition(static_cast<UChar32>(letter.code), parts) ||
                !isInUnicode(decompositionUnicode, letter.code)) {
                edits.push_back({letter.code, 0});
                continue;
            }
            for (int index = 0; index < parts.length(); index = parts.moveIndex32(index, 1)) {
                edits.push_back({static_cast<char32_t>(parts.char32At(index)), index > 0 ? 1 : 0});
            }
        }
        for (auto begin = edits.begin(); begin != edits.end();) {
            const auto end = std::ranges::find(begin, edits.end(), 0, combiningClass);
            if (end - begin > 1) std::ranges::stable_sort(begin, end, {}, combiningClass);
            begin = end == begin ? end + 1 : end;
        }
        letters = rewritten(letters, composes ? composed(edits, combiningClass) : edits);
    };
}

Normaliser markStripper(int unicode, std::uint32_t categories) {
    return [=](CodePoints& letters) {
        std::erase_if(letters, [=](const CodePoint& letter) {
            return letter.code >= 0x300 && (categoryIn(unicode, letter.code) & categories) != 0;
        });
    };
}

/// The new text takes the span of the last letter that it replaces.
Normaliser replacer(const TokenizerJson& description) {
    const TokenizerJson& pattern = description.at("pattern");
    const bool isRunOfSpaces = textOf(pattern, "Regex") == " {2,}";
    const std::u32string old = isRunOfSpaces ? U"  " : codesOf(textOf(pattern, "String"));
    if (old.empty()) throw Unsupported(fmt::format("a replacement of {}", pattern.dump()));
    return [=, content = codesOf(textOf(description, "content"))](CodePoints& letters) {
        if (std::ranges::search(letters, old, {}, &CodePoint::code).empty()) return;
        const CodePoints before = std::exchange(letters, {});
        for (std::size_t index = 0; index < before.size(); ++index) {
            if (!startsWith(CodePointView(before).subspan(index), old)) {
                letters.push_back(before[index]);
                continue;
            }
            index += old.size() - 1;
            while (isRunOfSpaces && index + 1 < before.size() && before[index + 1].code == ' ') {
                ++index;
            }
            for (const char32_t code : content) letters.push_back({code, before[index].span});
        }
    };
}

Normaliser stripper(bool left, bool right) {
    return [=](CodePoints& letters) {
        while (right && !letters.empty() && isSpace(letters.back().code)) letters.pop_back();
        if (!left) return;
        letters.erase(letters.begin(),
                      std::ranges::find_if_not(letters, isSpace, &CodePoint::code));
    };
}

void addSteps(const TokenizerJson& description, std::vector<Normaliser>& steps) {
    const std::string type = textOf(description, "type");
    if (type == "Sequence") {
        for (const TokenizerJson& step : description.at("normalizers")) addSteps(step, steps);
    } else if (type == "BertNormalizer") {
        const bool lowers = flag(description, "lowercase", true);
        if (flag(description, "clean_text", true)) steps.emplace_back(clean);
        if (flag(description, "handle_chinese_chars", true)) steps.emplace_back(spaceIdeographs);
        if (flag(description, "strip_accents", lowers)) {
            steps.push_back(normalForm(false, false));
            steps.push_back(markStripper(bertUnicode, U_GC_MN_MASK));
        }
        if (lowers) steps.emplace_back(lowercase);
    } else if (type == "NFD" || type == "NFKD" || type == "NFC" || type == "NFKC") {
        steps.push_back(normalForm(type[2] == 'K', type.back() == 'C'));
    } else if (type == "StripAccents") {
        steps.push_back(markStripper(decompositionUnicode, U_GC_M_MASK));
    } else if (type == "Lowercase") {
        steps.emplace_back(lowercase);
    } else if (type == "Replace") {
        steps.push_back(replacer(description));
    } else if (type == "Strip") {
        steps.push_back(stripper(flag(description, "strip_left", true),
                                 flag(description, "strip_right", true)));
    } else if (type == "Precompiled") {
        steps.push_back(makeCharacterMap(member(description, "precompiled_charsmap")));
    } else if (!description.is_null()) {
        throw Unsupported(fmt::format("the normaliser '{}'", type));
    }
}

}  // namespace

Normaliser makeNormaliser(const TokenizerJson& description) {
    std::vector<Normaliser> steps;
    addSteps(description, steps);
    return [steps = std::move(steps)](CodePoints& letters) {
        for (const Normaliser& step : steps) step(letters);
    };
}

}  // namespace tailscope::subwords
