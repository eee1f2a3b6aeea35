#include "core/learn/nlu/word_splitter.h"

#include <algorithm>
#include <map>

#include "core/text/words.h"

namespace tailscope {
namespace {

constexpr std::size_t longestCutWord = 120;  // Bytes. Trying every cut is quadratic.

/// Calls `visit(offset, prefix, suffix)` for each place where the token could be cut.
template <typename Visit>
void forEachCut(std::string_view text, Span token, Visit visit) {
    if (token.end - token.begin > longestCutWord) return;
    std::size_t offset = token.begin;
    for (nextCodePoint(text, offset); offset < token.end; nextCodePoint(text, offset)) {
        visit(offset, foldCase(Span{token.begin, offset}.of(text)),
              foldCase(Span{offset, token.end}.of(text)));
    }
}

/// For each affix: how often a slot boundary splits it off, minus how often none does.
struct Votes {
    std::map<std::string, int> prefixes;
    std::map<std::string, int> suffixes;
};

/// The part of a word that lies outside a slot is the affix.
Votes findAffixes(const Dataset& dataset, const Rows& rows) {
    Votes votes;
    for (const std::size_t row : rows) {
        const Example& example = dataset.examples[row];
        if (example.slots.empty()) continue;
        for (const Span token : splitTokens(example.text)) {
            const auto isInside = [token](std::size_t at) {
                return token.begin < at && at < token.end;
            };
            for (const Slot& slot : example.slots) {
                if (isInside(slot.span.begin)) {
                    votes.prefixes[foldCase(Span{token.begin, slot.span.begin}.of(example.text))] =
                        0;
                }
                if (isInside(slot.span.end)) {
                    votes.suffixes[foldCase(Span{slot.span.end, token.end}.of(example.text))] = 0;
                }
            }
        }
    }
    return votes;
}

void vote(const Example& example, Votes& votes) {
    for (const Span token : splitTokens(example.text)) {
        // Cutting a word that is in no slot does no harm, so it has no vote.
        if (std::ranges::none_of(example.slots, [token](const Slot& slot) {
                return slot.span.begin < token.end && token.begin < slot.span.end;
            })) {
            continue;
        }
        forEachCut(
            example.text, token, [&](std::size_t at, const auto& prefix, const auto& suffix) {
                const bool isEdge = std::ranges::any_of(example.slots, [at](const Slot& slot) {
                    return slot.span.begin == at || slot.span.end == at;
                });
                if (votes.prefixes.contains(prefix)) votes.prefixes[prefix] += isEdge ? 1 : -1;
                if (votes.suffixes.contains(suffix)) votes.suffixes[suffix] += isEdge ? 1 : -1;
            });
    }
}

std::set<std::string> winners(const std::map<std::string, int>& votes) {
    std::set<std::string> affixes;
    for (const auto& [affix, balance] : votes) {
        if (balance > 0) affixes.insert(affix);
    }
    return affixes;
}

}  // namespace

WordSplitter WordSplitter::learn(const Dataset& dataset, const Rows& rows) {
    Votes votes = findAffixes(dataset, rows);
    if (votes.prefixes.empty() && votes.suffixes.empty()) return {};
    for (const std::size_t row : rows) vote(dataset.examples[row], votes);
    return {winners(votes.prefixes), winners(votes.suffixes)};
}

std::vector<Span> WordSplitter::cut(std::string_view text) const {
    std::vector<Span> whole = splitTokens(text);
    if (whole.empty()) return {Span{}};
    if (prefixes.empty() && suffixes.empty()) return whole;
    std::vector<Span> tokens;
    for (const Span token : whole) {
        tokens.push_back(token);
        forEachCut(text, token, [&](std::size_t at, const auto& prefix, const auto& suffix) {
            if (!prefixes.contains(prefix) && !suffixes.contains(suffix)) return;
            tokens.back().end = at;
            tokens.push_back({at, token.end});
        });
    }
    return tokens;
}

}  // namespace tailscope
