#pragma once

#include <cstdint>
#include <map>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "core/base/json.h"
#include "core/learn/parser/grammar/tree.h"

namespace tailscope::parsing {

// Models store these as numbers: add values, never renumber.
enum class Notation : std::uint8_t {
    Graph = 0,     ///< A step attaches a node under an open one.
    Lispress = 1,  ///< A step writes a token.
    Terse = 2,     ///< As `Lispress`, but a function closes by itself once it is full.
};

/// A turn and its program's tree.
struct TrainingExample {
    TrainingExample(const Example& row, const Program& program, Notation notation);

    Source source;
    Tree tree;
};

/// A parser's output symbols, and where each may occur, learned from the training programs.
///
/// A *symbol* is the number of a label; the words of literals come last. A *slot* is one argument
/// of one symbol.
class Grammar {
public:
    static constexpr int close = 0;     ///< The symbol that ends what is open.
    static constexpr int rootSlot = 0;  ///< The slot of the whole program.
    static constexpr int noSlot = 1;

    struct Entry {
        TreeNodeKind kind = TreeNodeKind::Atom;
        std::string label;
        int least = 0;  ///< `least` and `most` bound the number of children.
        int most = 0;
        int firstSlot = 0;
        int slots = 0;  ///< Any further children share the last slot.
    };

    Grammar(Notation notation, std::span<const TrainingExample> examples);
    explicit Grammar(const Json& json);
    [[nodiscard]] Json toJson() const;

    [[nodiscard]] Notation notation() const { return notation_; }
    [[nodiscard]] int size() const { return static_cast<int>(entries_.size()); }
    [[nodiscard]] const Entry& operator[](int symbol) const { return entries_[symbol]; }

    /// The symbol of any word that can only be copied. The words that can be generated follow it:
    /// those that occur in a training program but not in its source.
    [[nodiscard]] int copied() const { return copied_; }

    /// -1 for a label that no training program had.
    [[nodiscard]] int symbolOf(TreeNodeKind kind, const std::string& label) const;

    [[nodiscard]] int slotCount() const { return static_cast<int>(fillers_.size()); }
    [[nodiscard]] int slotOf(int symbol, int position) const;

    /// Whether training had the symbol in this slot, or in one with mostly the same fillers.
    [[nodiscard]] bool fits(int slot, int symbol) const { return fillers_[slot].contains(symbol); }

    /// The most steps that a parser should take.
    [[nodiscard]] int longest() const { return longest_; }

private:
    void collectLabels(std::span<const TrainingExample> examples);
    void collectFillers(const Tree& tree);
    void widenSlots();
    void index();

    Notation notation_;
    std::vector<Entry> entries_;
    std::vector<std::set<int>> fillers_;  ///< By slot.
    int longest_ = 0;
    int copied_ = 0;
    std::map<std::pair<TreeNodeKind, std::string>, int> symbols_;
};

}  // namespace tailscope::parsing
