#include "core/learn/nn/subwords/trie.h"

#include <utility>

namespace tailscope::subwords {

void PairTable::set(std::int32_t first, std::int32_t second, std::int32_t value) {
    if (2 * used_ >= slots_.size()) {
        ++bits_;
        for (const Slot& slot : std::exchange(slots_, std::vector<Slot>(2 * slots_.size()))) {
            if (slot.value != none) slots_[slotOf(slot.first, slot.second)] = slot;
        }
    }
    Slot& slot = slots_[slotOf(first, second)];
    if (slot.value == none) ++used_;
    slot = {first, second, value};
}

void Trie::add(std::string_view text, std::int32_t id) {
    std::int32_t node = root;
    for (std::size_t offset = 0; offset < text.size();) {
        const char32_t code = nextCodePoint(text, offset);
        std::int32_t next = child(node, code);
        if (next == none) {
            next = static_cast<std::int32_t>(ids_.size());
            ids_.push_back(none);
            edges_.set(node, static_cast<std::int32_t>(code), next);
        }
        node = next;
    }
    ids_[static_cast<std::size_t>(node)] = id;
}

std::int32_t Trie::nodeOf(std::string_view text, std::int32_t from) const {
    for (std::size_t offset = 0; offset < text.size();) {
        from = child(from, nextCodePoint(text, offset));
    }
    return from;
}

Trie::Match Trie::longest(CodePointView letters, std::int32_t from) const {
    Match match;
    for (std::size_t index = 0; index < letters.size() && from != none; ++index) {
        from = child(from, letters[index].code);
        if (const std::int32_t id = idAt(from); id != none) match = {id, index + 1};
    }
    return match;
}

}  // namespace tailscope::subwords
