#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/learn/parser/grammar/grammar.h"

namespace tailscope::parsing {

/// One step of a parser. It hangs a symbol under `head`, which closes all that was open below that;
/// or, with `Grammar::close`, it closes `head` too.
struct Move {
    int symbol = Grammar::close;
    int head = -1;
    std::string_view word;  ///< The text of a word or a gap, in the source or the grammar.
    int target = -1;        ///< What a graph's reference refers to.
};

/// A program as far as it has been written. Training and search go through the same moves.
class Derivation {
public:
    struct Node {
        Move move;
        int slot = Grammar::rootSlot;
        int children = 0;
    };

    /// Both must outlive this.
    Derivation(const Grammar& grammar, const Source& source);

    void apply(Move move);

    /// Whether the move can be made at all: a word only under a literal, and no cycle.
    [[nodiscard]] bool admits(const Move& move) const;

    /// The constraints: what it closes is whole, what it adds fits its slot, and a variable is
    /// bound.
    [[nodiscard]] bool allows(const Move& move) const;

    /// The next move towards that tree. Absent if the parser has no way to write it.
    [[nodiscard]] std::optional<Move> towards(const Tree& tree) const;

    [[nodiscard]] bool isDone() const { return !nodes_.empty() && open_.empty(); }

    /// Lispress, which lacks a bracket until it is done.
    [[nodiscard]] std::string text() const;

    [[nodiscard]] const Grammar& grammar() const { return *grammar_; }
    [[nodiscard]] const Source& source() const { return *source_; }
    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

    /// The nodes that are open, from the root down.
    [[nodiscard]] const std::vector<int>& open() const { return open_; }
    [[nodiscard]] int innermost() const { return open_.empty() ? -1 : open_.back(); }
    [[nodiscard]] bool isLiteral(int node) const;
    [[nodiscard]] bool isFull(int node) const;
    [[nodiscard]] bool isShort(int node) const;
    [[nodiscard]] bool isReferable(int node) const;

    /// What the last move added, or closed.
    [[nodiscard]] const Node& last() const { return last_; }

    /// The innermost two slots that can still be filled.
    [[nodiscard]] std::array<int, 2> nextSlots() const;

    /// Where the source has the last word written, after the words before it if it has those too.
    [[nodiscard]] const std::vector<int>& places() const { return places_; }

    /// By place in the source, whether a literal has used it.
    [[nodiscard]] const std::vector<bool>& covered() const { return covered_; }

private:
    [[nodiscard]] const Grammar::Entry& entryOf(int node) const;
    [[nodiscard]] TreeNode treeNodeOf(const Move& move) const;
    [[nodiscard]] int slotUnder(int head) const;
    [[nodiscard]] int targetOf(const Move& move) const;
    [[nodiscard]] bool isNumber(int node) const;
    [[nodiscard]] bool mayClose(int node) const;
    void findPlaces(std::string_view word);

    const Grammar* grammar_;
    const Source* source_;
    std::vector<Node> nodes_;
    std::vector<int> open_;
    Node last_{{}, Grammar::noSlot};
    std::vector<int> places_;
    std::vector<bool> covered_;
};

/// How many of some programs a parser could give, were its scores perfect.
struct Reach {
    std::int64_t programs = 0;
    std::int64_t byWriting = 0;    ///< It has all their symbols, or can copy them.
    std::int64_t constrained = 0;  ///< And the constraints allow each move.

    void add(const Grammar& grammar, const TrainingExample& example);
};

}  // namespace tailscope::parsing
