#include "core/learn/parser/grammar/derivation.h"

#include <algorithm>
#include <ranges>

#include "core/base/ranges.h"
#include "core/program/literals.h"

namespace tailscope::parsing {

Derivation::Derivation(const Grammar& grammar, const Source& source)
    : grammar_(&grammar), source_(&source), covered_(source.words.size()) {}

const Grammar::Entry& Derivation::entryOf(int node) const {
    return (*grammar_)[nodes_[node].move.symbol];
}

bool Derivation::isLiteral(int node) const {
    return node >= 0 && entryOf(node).kind == TreeNodeKind::Value;
}

bool Derivation::isNumber(int node) const {
    return isLiteral(node) && !entryOf(node).label.ends_with('"');
}

bool Derivation::isFull(int node) const {
    return nodes_[node].children >= entryOf(node).most;
}

bool Derivation::isShort(int node) const {
    return nodes_[node].children < entryOf(node).least;
}

bool Derivation::isReferable(int node) const {
    const TreeNodeKind kind = entryOf(node).kind;
    return node > 0 && kind != TreeNodeKind::Word && kind != TreeNodeKind::Gap &&
           kind != TreeNodeKind::Name && kind != TreeNodeKind::Reference;
}

int Derivation::slotUnder(int head) const {
    return head < 0 ? Grammar::rootSlot
                    : grammar_->slotOf(nodes_[head].move.symbol, nodes_[head].children);
}

std::array<int, 2> Derivation::nextSlots() const {
    std::array slots{nodes_.empty() ? Grammar::rootSlot : Grammar::noSlot, Grammar::noSlot};
    std::size_t found = 0;
    for (const int node : open_ | std::views::reverse) {
        if (found < slots.size() && !isFull(node)) slots.at(found++) = slotUnder(node);
    }
    return slots;
}

/// Variable xN is bound by the Nth open let or lambda whose first child is complete.
int Derivation::targetOf(const Move& move) const {
    const Grammar::Entry& entry = (*grammar_)[move.symbol];
    if (entry.kind != TreeNodeKind::Reference || entry.label.empty()) return move.target;
    int before = std::stoi(entry.label.substr(1));
    for (const int node : open_) {
        const TreeNodeKind kind = entryOf(node).kind;
        const bool binds = (kind == TreeNodeKind::Let || kind == TreeNodeKind::Lambda) &&
                           nodes_[node].children > (node == open_.back() ? 0 : 1);
        if (!binds) continue;
        if (before == 0) return node + 1;
        --before;
    }
    return -1;
}

void Derivation::findPlaces(std::string_view word) {
    const std::string folded = foldWord(word);
    std::vector<int> anywhere;
    std::vector<int> following;
    for (int at = 0; at < std::ssize(source_->words); ++at) {
        if (source_->words[at].folded != folded) continue;
        (std::ranges::binary_search(places_, at - 1) ? following : anywhere).push_back(at);
    }
    places_ = following.empty() ? std::move(anywhere) : std::move(following);
    for (const int place : places_) covered_[place] = true;
}

void Derivation::apply(Move move) {
    const Grammar::Entry& entry = (*grammar_)[move.symbol];
    if (entry.kind == TreeNodeKind::Word) {
        findPlaces(move.word);
    } else if (entry.kind != TreeNodeKind::Gap) {
        places_.clear();
    }
    while (innermost() != move.head) open_.pop_back();
    if (move.symbol == Grammar::close) {
        last_ = {move, nodes_[move.head].slot};
        open_.pop_back();
    } else {
        move.target = targetOf(move);
        last_ = {move, slotUnder(move.head)};
        if (move.head >= 0) ++nodes_[move.head].children;
        if (entry.most > 0) open_.push_back(static_cast<int>(nodes_.size()));
        nodes_.push_back(last_);
    }
    const auto closesItself = [this](int node) {
        return isFull(node) && (grammar_->notation() == Notation::Terse ||
                                entryOf(node).kind == TreeNodeKind::Name);
    };
    while (!open_.empty() && closesItself(open_.back())) open_.pop_back();
}

bool Derivation::admits(const Move& move) const {
    if (move.symbol == Grammar::close)
        return move.head >= 0 && (grammar_->notation() != Notation::Graph || move.head == 0);
    if (isLiteral(move.head) != (move.symbol >= grammar_->copied())) return false;
    const Grammar::Entry& entry = (*grammar_)[move.symbol];
    if (entry.kind != TreeNodeKind::Reference || !entry.label.empty()) return true;
    return move.target >= 0 && isReferable(move.target) &&
           (move.target > move.head || !std::ranges::binary_search(open_, move.target));
}

bool Derivation::mayClose(int node) const {
    if (!isNumber(node)) return !isShort(node);
    Tree words;
    for (const Node& word : nodes_ | std::views::drop(node + 1))
        words.push_back(treeNodeOf(word.move));
    return isJsonNumber(joinWords(words, *source_));
}

bool Derivation::allows(const Move& move) const {
    const bool closes = move.symbol == Grammar::close;
    for (const int node : open_) {
        if ((node > move.head || (closes && node == move.head)) && !mayClose(node)) return false;
    }
    if (closes) return true;
    if (isLiteral(move.head)) {
        return !isNumber(move.head) ||
               move.word.find_first_not_of("0123456789.-+eE") == std::string_view::npos;
    }
    if (move.head >= 0 && isFull(move.head)) return false;
    if ((*grammar_)[move.symbol].kind != TreeNodeKind::Reference)
        return grammar_->fits(slotUnder(move.head), move.symbol);
    const int target = targetOf(move);
    return target >= 0 && grammar_->fits(slotUnder(move.head), nodes_[target].move.symbol);
}

std::optional<Move> Derivation::towards(const Tree& tree) const {
    const bool isGraph = grammar_->notation() == Notation::Graph;
    if (nodes_.size() == tree.size()) return Move{.head = isGraph ? 0 : innermost()};
    const auto& [kind, label, head, target] = tree[nodes_.size()];
    if (head >= 0 && !std::ranges::binary_search(open_, head)) return std::nullopt;
    if (!isGraph && head != innermost()) return Move{.head = innermost()};
    int symbol = grammar_->symbolOf(kind, label);
    if (symbol < 0 && kind == TreeNodeKind::Word && source_->has(label))
        symbol = grammar_->copied();
    if (symbol < 0) return std::nullopt;
    return Move{symbol, head, symbol >= grammar_->copied() ? std::string_view(label) : "", target};
}

TreeNode Derivation::treeNodeOf(const Move& move) const {
    const Grammar::Entry& entry = (*grammar_)[move.symbol];
    return {entry.kind, move.symbol == grammar_->copied() ? std::string(move.word) : entry.label,
            move.head, move.target};
}

std::string Derivation::text() const {
    const Tree tree =
        transformed(nodes_, [this](const Node& node) { return treeNodeOf(node.move); });
    std::string text =
        textOf(grammar_->notation() == Notation::Graph ? withLets(tree) : tree, *source_);
    if (!isDone() && text.ends_with(')')) text.pop_back();
    return text;
}

void Reach::add(const Grammar& grammar, const TrainingExample& example) {
    ++programs;
    Derivation derivation(grammar, example.source);
    bool isAllowed = true;
    for (int step = 0; !derivation.isDone(); ++step) {
        const std::optional<Move> move = derivation.towards(example.tree);
        if (!move || step == grammar.longest()) return;
        isAllowed = isAllowed && derivation.allows(*move);
        derivation.apply(*move);
    }
    if (derivation.nodes().size() < example.tree.size()) return;
    ++byWriting;
    constrained += isAllowed ? 1 : 0;
}

}  // namespace tailscope::parsing
