#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/learn/parser/grammar/grammar.h"

namespace tailscope::parsing {

/// One step of a parser. It attaches a symbol under `head`, which closes every open node below
/// `head`. With `Grammar::close`, it closes `head` too.
struct Move {
    int symbol = Grammar::close;
    int head = -1;
    std::string_view word;  ///< The text of a word or a gap, in the source or the grammar.
    int target = -1;        ///< What a graph's reference refers to.
};

/// A partial program. Training and search build it with the same moves.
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

    /// Whether the move is structurally possible: words only under a literal, and no cycles.
    [[nodiscard]] bool admits(const Move& move) const;

    /// The decoding constraints: closed nodes are complete, symbols fit their slots, and variables
    /// are bound.
    [[nodiscard]] bool allows(const Move& move) const;

    /// The oracle: the next move towards `tree`. Absent if the parser cannot produce it.
    [[nodiscard]] std::optional<Move> towards(const Tree& tree) const;

    [[nodiscard]] bool isDone() const { return !nodes_.empty() && open_.empty(); }

    /// The program in Lispress. An unfinished one lacks its last bracket.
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

    /// The source positions of the last word written, preferring those that continue the last
    /// match.
    [[nodiscard]] const std::vector<int>& places() const { return places_; }

    /// For each source position, whether a literal has used its word.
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

/// Oracle coverage: how many programs the parser could produce with perfect scores.
struct Reach {
    std::int64_t programs = 0;
    std::int64_t byWriting = 0;    ///< All their symbols can be generated or copied.
    std::int64_t constrained = 0;  ///< The constraints also allow every move.

    void add(const Grammar& grammar, const TrainingExample& example);
};

}  // namespace tailscope::parsing
