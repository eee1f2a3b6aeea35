#include "core/program/copies.h"

#include <algorithm>
#include <array>
#include <string_view>

#include <nlohmann/json.hpp>

#include "core/base/json.h"
#include "core/program/literals.h"
#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::array<std::string_view, 13> numberWords{"zero", "one",    "two",   "three", "four",
                                                       "five", "six",    "seven", "eight", "nine",
                                                       "ten",  "eleven", "twelve"};

/// A text's tokens, case-folded and concatenated, so that "did n't" and "Didn’t" compare equal.
struct FoldedText {
    std::string letters;
    std::vector<Span> tokens;         ///< Spans of the original text.
    std::vector<std::size_t> starts;  ///< Each token's offset in `letters`, then the end.

    explicit FoldedText(std::string_view text) : tokens(splitTokens(text)) {
        starts.reserve(tokens.size() + 1);
        for (const Span& token : tokens) {
            starts.push_back(letters.size());
            letters += token.of(text) == "’" ? "'" : foldCase(token.of(text));
        }
        starts.push_back(letters.size());
    }

    /// Whether offset `at` in `letters` is next to a decimal point.
    [[nodiscard]] bool isInDecimal(std::size_t at) const {
        const auto isPoint = [this](std::size_t dot) {
            return dot > 0 && dot + 1 < letters.size() && letters[dot] == '.' &&
                   isDigitRun(std::string{letters[dot - 1], letters[dot + 1]});
        };
        return isPoint(at) || (at > 0 && isPoint(at - 1));
    }

    void find(const std::string& wanted, std::vector<Span>& found) const {
        for (std::size_t first = 0; first < tokens.size(); ++first) {
            if (letters.compare(starts[first], wanted.size(), wanted) != 0) continue;
            const auto end = std::ranges::lower_bound(starts, starts[first] + wanted.size());
            if (*end != starts[first] + wanted.size()) continue;
            if (isInDecimal(starts[first]) || isInDecimal(*end)) continue;
            found.push_back({tokens[first].begin, tokens[end - starts.begin() - 1].end});
        }
    }
};

std::vector<std::string> spellingsOfNumber(std::string number) {
    if (number.ends_with(".0")) number.resize(number.size() - 2);
    std::vector<std::string> spellings{number};
    if (!isDigitRun(number) || number.size() > 2) return spellings;
    if (number.size() == 1) spellings.push_back('0' + number);  // As in 9:05.
    const std::size_t value = std::stoul(number);
    if (value < numberWords.size()) spellings.emplace_back(numberWords[value]);
    return spellings;
}

std::vector<std::string> spellingsOf(const Program& program, NodeId id) {
    const Node& node = program.node(id);
    if (node.isFunction() && program.argumentsOf(id).empty())
        return {FoldedText(node.name).letters};
    if (node.kind != NodeKind::Value) return {};
    if (isJsonNumber(node.value)) return spellingsOfNumber(node.value);
    const Json value = tryReadJson(node.value);
    if (!value.is_string()) return {};
    return {FoldedText(value.get<std::string>()).letters};
}

}  // namespace

std::vector<Copy> findCopies(const Program& program, const std::vector<std::string>& turns) {
    const std::vector<FoldedText> folded(turns.begin(), turns.end());
    std::vector<Copy> copies;
    for (NodeId id = 0; id < program.size(); ++id) {
        const std::vector<std::string> spellings = spellingsOf(program, id);
        std::vector<Span> found;
        for (std::size_t back = 1; back <= turns.size() && found.empty(); ++back) {
            const std::size_t turn = turns.size() - back;
            for (const std::string& spelling : spellings) {
                if (!spelling.empty()) folded[turn].find(spelling, found);
            }
            std::ranges::sort(found);
            for (const Span& span : found) copies.push_back({id, turn, span});
        }
    }
    return copies;
}

std::optional<NodeId> copierAt(const std::vector<Copy>& copies, std::size_t turn,
                               std::size_t offset) {
    const auto length = [](const Copy& copy) { return copy.span.end - copy.span.begin; };
    const Copy* best = nullptr;
    for (const Copy& copy : copies) {
        if (copy.turn != turn || offset < copy.span.begin || offset > copy.span.end) continue;
        if (best == nullptr || length(copy) < length(*best)) best = &copy;
    }
    return best == nullptr ? std::nullopt : std::optional(best->node);
}

}  // namespace tailscope
