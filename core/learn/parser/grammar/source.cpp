#include "core/learn/parser/grammar/source.h"

#include <algorithm>
#include <array>
#include <ranges>
#include <span>

#include "core/text/words.h"

namespace tailscope::parsing {
namespace {

constexpr std::size_t turnsOfContext = 2;
constexpr std::array markers{"__earlier", "__agent", "__user"};

void addTurn(Source& source, Role role, std::string_view text) {
    source.starts.push_back(static_cast<int>(source.words.size()));
    source.words.push_back({"", markers.at(static_cast<std::size_t>(role)), "", role});
    const std::vector<Span> spans = splitTurn(text);
    source.isCutShort = source.isCutShort || spans.size() > Source::longestTurn;
    std::size_t end = 0;
    for (const Span span : spans | std::views::take(Source::longestTurn)) {
        source.words.push_back({std::string(span.of(text)), foldWord(span.of(text)),
                                std::string(Span{end, span.begin}.of(text)), role});
        end = span.end;
    }
}

}  // namespace

std::string foldWord(std::string_view word) {
    constexpr std::string_view curly = "’";
    std::string folded = word == "“" || word == "”" ? "\"" : foldCase(word);
    if (const std::size_t at = folded.find(curly); at != std::string::npos)
        folded.replace(at, curly.size(), "'");
    return folded;
}

Source::Source(const std::vector<Turn>& context, std::string_view text) {
    for (const Turn& turn : std::span(context).last(std::min(context.size(), turnsOfContext))) {
        if (trimmed(turn.text).empty()) continue;
        addTurn(*this, foldCase(turn.speaker) == "user" ? Role::EarlierUser : Role::Agent,
                turn.text);
    }
    addTurn(*this, Role::User, text);
    starts.push_back(static_cast<int>(words.size()));
}

std::string_view Source::gapBetween(std::string_view before, std::string_view word) const {
    // A pre-tokenised source has a space before clitics such as 's, which no literal has.
    if (word.size() > 1 && foldWord(word).find('\'') != std::string::npos) return "";
    for (std::size_t at = words.size() - 1; at > 0; --at) {
        if (words[at].text == word && words[at - 1].text == before) return words[at].gap;
    }
    return word.find_first_not_of(".,:;!?)") == std::string_view::npos ? "" : " ";
}

bool Source::has(std::string_view word) const {
    return !word.empty() && std::ranges::find(words, word, &SourceWord::text) != words.end();
}

}  // namespace tailscope::parsing
