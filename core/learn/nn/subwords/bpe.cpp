// Byte-pair encoding starts from single characters and merges the adjacent pair with the lowest
// rank, leftmost first, until no merge applies. A heap of candidates makes that O(n log n).

#include "core/learn/nn/subwords/bpe.h"

#include <fmt/format.h>
#include <queue>
#include <utility>

#include <nlohmann/json.hpp>

#include "core/learn/nn/subwords/word_piece.h"

namespace tailscope::subwords {
namespace {

/// Written as "left right", or as a list of the two.
std::pair<std::string_view, std::string_view> sidesOf(const TokenizerJson& merge) {
    if (merge.is_array()) {
        return {merge.at(0).get_ref<const std::string&>(),
                merge.at(1).get_ref<const std::string&>()};
    }
    const std::string_view both = merge.get_ref<const std::string&>();
    const std::size_t space = both.find(' ');
    if (space == std::string_view::npos) throw Damaged("a merge has only one side");
    return {both.substr(0, space), both.substr(space + 1)};
}

class Bpe {
public:
    explicit Bpe(const TokenizerJson& model)
        : vocabulary_(vocabularyFrom(model.at("vocab"))),
          takesWholeWords_(flag(model, "ignore_merges", false)) {
        if (!textOf(model, "continuing_subword_prefix").empty() ||
            !textOf(model, "end_of_word_suffix").empty() || flag(model, "byte_fallback", false) ||
            flag(model, "fuse_unk", false)) {
            throw Unsupported("a BPE model that is not byte-level");
        }
        if (!member(model, "unk_token").is_null()) {
            unknown_ = vocabulary_.idOf(textOf(model, "unk_token"));
        }
        for (const TokenizerJson& merge : model.at("merges")) {
            const auto [left, right] = sidesOf(merge);
            const std::int32_t node = vocabulary_.nodeOf(left);
            const std::int32_t first = vocabulary_.idAt(node);
            const std::int32_t second = vocabulary_.idOf(right);
            const std::int32_t joined = vocabulary_.idAt(vocabulary_.nodeOf(right, node));
            if (first == none || second == none || joined == none) {
                throw Damaged(
                    fmt::format("the merge '{} {}' does not fit its vocabulary", left, right));
            }
            ranks_.set(first, second, static_cast<std::int32_t>(joined_.size()));
            joined_.push_back(joined);
        }
    }

    void operator()(CodePointView word, std::vector<Trie::Match>& pieces) const {
        if (takesWholeWords_) {
            if (const Trie::Match whole = vocabulary_.longest(word); whole.length == word.size()) {
                pieces.push_back(whole);
                return;
            }
        }
        // A piece is stored at the index of its first character.
        std::vector<Symbol> symbols(word.size());
        for (std::size_t index = 0; index < word.size(); ++index) {
            const std::int32_t id = vocabulary_.longest(word.subspan(index, 1)).id;
            symbols[index] = {id == none ? unknown_ : id, index - 1, index + 1};
        }
        merge(symbols);
        for (std::size_t index = 0; index < word.size(); index = symbols[index].next) {
            pieces.push_back({symbols[index].id, symbols[index].next - index});
        }
    }

private:
    struct Symbol {
        std::int32_t id = none;
        std::size_t previous = 0;
        std::size_t next = 0;
    };

    void merge(std::vector<Symbol>& symbols) const {
        const auto rankAt = [&](std::size_t index) {
            const Symbol& left = symbols[index];
            return left.next < symbols.size() ? ranks_.find(left.id, symbols[left.next].id) : none;
        };
        using Candidate = std::pair<std::int32_t, std::size_t>;
        std::vector<Candidate> room;
        room.reserve(2 * symbols.size());
        std::priority_queue candidates(std::greater<>(), std::move(room));
        const auto offer = [&](std::size_t index) {
            if (const auto rank = rankAt(index); rank != none) candidates.emplace(rank, index);
        };
        for (std::size_t index = 0; index < symbols.size(); ++index) offer(index);
        while (!candidates.empty()) {
            const auto [rank, index] = candidates.top();
            candidates.pop();
            if (rankAt(index) != rank) continue;  // One of the two has since joined another.
            Symbol& left = symbols[index];
            symbols[left.next].id = none;
            left.id = joined_[static_cast<std::size_t>(rank)];
            left.next = symbols[left.next].next;
            if (left.next < symbols.size()) symbols[left.next].previous = index;
            if (index > 0) offer(left.previous);
            offer(index);
        }
    }

    Trie vocabulary_;
    bool takesWholeWords_;
    std::int32_t unknown_ = none;
    PairTable ranks_;
    std::vector<std::int32_t> joined_;  ///< By rank.
};

}  // namespace

SubwordModel makeBpe(const TokenizerJson& model) {
    return Bpe(model);
}

}  // namespace tailscope::subwords
