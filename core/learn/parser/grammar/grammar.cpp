#include "core/learn/parser/grammar/grammar.h"

#include <algorithm>
#include <limits>

#include <nlohmann/json.hpp>

namespace tailscope::parsing {
namespace {

constexpr int anyNumber = std::numeric_limits<int>::max();

bool isOfLiteral(TreeNodeKind kind) {
    return kind == TreeNodeKind::Word || kind == TreeNodeKind::Gap;
}

}  // namespace

TrainingExample::TrainingExample(const Example& row, const Program& program, Notation notation)
    : source(row.context, row.text), tree(treeOf(program, source)) {
    if (notation != Notation::Graph) tree = withLets(tree);
}

Grammar::Grammar(Notation notation, std::span<const TrainingExample> examples)
    : notation_(notation) {
    collectLabels(examples);
    index();
    int slots = noSlot + 1;
    for (Entry& entry : entries_) entry.firstSlot = std::exchange(slots, slots + entry.slots);
    fillers_.resize(slots);
    const int stepsPerNode = notation == Notation::Graph ? 1 : 2;
    for (const TrainingExample& example : examples) {
        collectFillers(example.tree);
        longest_ = std::max(longest_, 16 + stepsPerNode * static_cast<int>(example.tree.size()));
    }
    widenSlots();
}

void Grammar::collectLabels(std::span<const TrainingExample> examples) {
    struct Seen {
        int least = anyNumber;
        int most = 0;
        bool hasNames = false;
    };
    std::map<std::pair<TreeNodeKind, std::string>, Seen> nodes;
    std::set<std::pair<TreeNodeKind, std::string>> words;
    for (const auto& [source, tree] : examples) {
        const std::vector<std::vector<int>> children = childrenIn(tree);
        for (std::size_t at = 0; at < tree.size(); ++at) {
            const TreeNode& treeNode = tree[at];
            if (isOfLiteral(treeNode.kind)) {
                if (!source.has(treeNode.label)) words.emplace(treeNode.kind, treeNode.label);
                continue;
            }
            Seen& seen = nodes[{treeNode.kind, treeNode.label}];
            seen.least = std::min(seen.least, static_cast<int>(children[at].size()));
            seen.most = std::max(seen.most, static_cast<int>(children[at].size()));
            for (const int child : children[at])
                seen.hasNames = seen.hasNames || tree[child].kind == TreeNodeKind::Name;
        }
    }
    entries_.push_back({TreeNodeKind::Atom, ")"});
    for (const auto& [key, seen] : nodes) {
        Entry entry{key.first, key.second, seen.least, seen.most, 0, seen.hasNames ? 1 : seen.most};
        if (entry.kind == TreeNodeKind::Value)
            entry = {key.first, key.second, std::min(seen.least, 1), anyNumber, 0, 2};
        entries_.push_back(std::move(entry));
    }
    entries_.push_back({TreeNodeKind::Word, ""});
    for (const auto& [kind, label] : words) entries_.push_back({kind, label});
}

void Grammar::index() {
    for (int symbol = close + 1; symbol < size(); ++symbol)
        symbols_[{entries_[symbol].kind, entries_[symbol].label}] = symbol;
    copied_ = symbols_.at({TreeNodeKind::Word, ""});
}

/// A reference counts as what it refers to.
void Grammar::collectFillers(const Tree& tree) {
    const auto symbolAt = [&](int at) { return symbolOf(tree[at].kind, tree[at].label); };
    std::vector<int> children(tree.size());
    for (int at = 0; at < std::ssize(tree); ++at) {
        const auto& [kind, label, head, target] = tree[at];
        if (isOfLiteral(kind)) continue;
        const int slot = head < 0 ? rootSlot : slotOf(symbolAt(head), children[head]++);
        fillers_[slot].insert(symbolAt(target < 0 ? at : target));
    }
}

/// Lispress is typed, but the data does not declare the types. A slot that shares half of its
/// expressions with another is assumed to have that one's type, and accepts all its expressions.
void Grammar::widenSlots() {
    const auto isExpression = [this](int symbol) {
        const TreeNodeKind kind = entries_[symbol].kind;
        return kind == TreeNodeKind::Function || kind == TreeNodeKind::Atom ||
               kind == TreeNodeKind::Value;
    };
    std::vector<std::vector<int>> seen(fillers_.size());
    std::vector<std::vector<std::size_t>> slotsOf(entries_.size());
    for (std::size_t slot = 0; slot < fillers_.size(); ++slot) {
        std::ranges::copy_if(fillers_[slot], std::back_inserter(seen[slot]), isExpression);
        for (const int symbol : seen[slot]) slotsOf[symbol].push_back(slot);
    }
    for (std::size_t slot = 0; slot < fillers_.size(); ++slot) {
        std::map<std::size_t, std::size_t> common;
        for (const int symbol : seen[slot]) {
            for (const std::size_t other : slotsOf[symbol]) ++common[other];
        }
        for (const auto& [other, count] : common) {
            if (count >= 2 && 2 * count >= seen[slot].size())
                fillers_[slot].insert(seen[other].begin(), seen[other].end());
        }
    }
}

Grammar::Grammar(const Json& json)
    : notation_(json.at("notation")),
      fillers_(json.at("fillers").get<std::vector<std::set<int>>>()),
      longest_(json.at("longest")) {
    for (const Json& row : json.at("symbols"))
        entries_.push_back({row.at(0), row.at(1), row.at(2), row.at(3), row.at(4), row.at(5)});
    index();
}

Json Grammar::toJson() const {
    Json symbols = Json::array();
    for (const auto& [kind, label, least, most, firstSlot, slots] : entries_)
        symbols.push_back({kind, label, least, most, firstSlot, slots});
    return {{"notation", notation_},
            {"symbols", symbols},
            {"fillers", fillers_},
            {"longest", longest_}};
}

int Grammar::symbolOf(TreeNodeKind kind, const std::string& label) const {
    const auto found = symbols_.find({kind, label});
    return found == symbols_.end() ? -1 : found->second;
}

int Grammar::slotOf(int symbol, int position) const {
    const Entry& entry = entries_[symbol];
    return entry.firstSlot + std::min(position, entry.slots - 1);
}

}  // namespace tailscope::parsing
