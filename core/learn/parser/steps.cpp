#include "core/learn/parser/steps.h"

#include <algorithm>

namespace tailscope {
namespace {

using parsing::Grammar;

constexpr std::int64_t nodeIndices = 96;

/// A candidate head's feature. It is the innermost, second or a later node that can take a child;
/// or it is full; or choosing it would close a node below it that still lacks arguments.
enum HeadMark : std::uint8_t { Innermost, Second, Later, Full, TooSoon };

}  // namespace

void Decisions::offer(std::int64_t column, std::int64_t key, std::int64_t mark) {
    owners.push_back(size() - 1);
    columns.push_back(column);
    keys.push_back(key);
    marks.push_back(mark);
    widest = std::max(widest, column + 1);
}

std::int64_t Steps::cueCount(const Grammar& grammar) {
    return grammar.size() + 3 * grammar.slotCount() + nodeIndices;
}

/// The features are: the last symbol, and the symbol that it refers to; the slot that it filled,
/// and the next two; and its node's index, which all uses of a node share.
void Steps::addCues() {
    const Grammar& grammar = derivation_->grammar();
    const auto& [move, filled, children] = derivation_->last();
    const auto [next, after] = derivation_->nextSlots();
    const auto slotCue = [&grammar](std::int64_t kind, int slot) {
        return grammar.size() + kind * grammar.slotCount() + slot;
    };
    const bool refers = move.target >= 0;
    const std::int64_t index = refers ? move.target + 1 : std::ssize(derivation_->nodes());
    const bool isGraph = grammar.notation() == parsing::Notation::Graph;
    cues.insert(cues.end(),
                {move.symbol, refers ? derivation_->nodes()[move.target].move.symbol : move.symbol,
                 slotCue(0, filled), slotCue(1, next), slotCue(2, after),
                 slotCue(3, 0) + (isGraph ? std::min(index, nodeIndices - 1) : 0)});
}

void Steps::add(const parsing::Derivation& derivation, std::int64_t sourceRow,
                std::span<const std::int64_t> history) {
    derivation_ = &derivation;
    sourceRow_ = sourceRow;
    history_ = history;
    addCues();
    // Outside a literal, the step reads the user turn's marker, which summarises that turn.
    const std::vector<int> marker{*(derivation.source().starts.end() - 2)};
    const std::vector<int>& places = derivation.places().empty() ? marker : derivation.places();
    for (const int place : places) {
        readers.push_back(lastRow());
        readRows.push_back(sourceRow + place);
        readWeights.push_back(1 / static_cast<float>(places.size()));
    }
}

// In a graph each step adds a node, so the state whose input is node n is that of step n + 1.
std::int64_t Steps::askHead() {
    heads.steps.push_back(lastRow());
    const std::vector<int>& open = derivation_->open();
    std::int64_t withRoom = Innermost;
    bool isTooSoon = false;
    for (std::int64_t column = std::ssize(open) - 1; column >= 0; --column) {
        const int node = open[column];
        const bool isFull = derivation_->isFull(node);
        const std::int64_t mark = isFull ? std::int64_t{Full} : withRoom;
        heads.offer(column, history_[node + 1], isTooSoon ? std::int64_t{TooSoon} : mark);
        if (!isFull && withRoom < Later) ++withRoom;
        isTooSoon = isTooSoon || derivation_->isShort(node);
    }
    heads.offer(std::ssize(open), history_[0], isTooSoon ? std::int64_t{TooSoon} : withRoom);
    return heads.size() - 1;
}

std::int64_t Steps::askNode() {
    nodes.steps.push_back(lastRow());
    if (derivation_->grammar().notation() == parsing::Notation::Graph) {
        for (int node = 0; node < std::ssize(derivation_->nodes()); ++node) {
            if (!derivation_->isReferable(node)) continue;
            nodes.offer(node, history_[node + 1],
                        std::ranges::binary_search(derivation_->open(), node) ? 1 : 0);
        }
    }
    return nodes.size() - 1;
}

/// The marks are coverage (See et al. 2017), and whether a word follows the one last written.
std::int64_t Steps::askWord() {
    words.steps.push_back(lastRow());
    const std::vector<parsing::SourceWord>& source = derivation_->source().words;
    for (int place = 0; place < std::ssize(source); ++place) {
        if (source[place].text.empty()) continue;
        const bool follows = std::ranges::binary_search(derivation_->places(), place - 1);
        words.offer(place, sourceRow_ + place,
                    (derivation_->covered()[place] ? 1 : 0) + (follows ? 2 : 0));
    }
    return words.size() - 1;
}

}  // namespace tailscope
