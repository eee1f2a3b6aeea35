#include "core/data/pairing.h"

#include <algorithm>
#include <unordered_map>

namespace tailscope {
namespace {

using RowList = std::vector<const Example*>;

/// The rows that are not yet paired, by key.
class FreeRows {
public:
    FreeRows(const RowList& rows, std::vector<bool>& taken, RowKey key)
        : rows_(rows), taken_(taken), key_(key) {}

    std::optional<std::size_t> take(const Example& row, std::size_t likely) {
        const std::string key = key_(row);
        if (likely >= rows_.size() || taken_[likely] || key_(*rows_[likely]) != key) {
            // Most lists are nearly the same, and are paired without an index.
            if (next_.empty()) index();
            const auto found = first_.find(key);
            if (found == first_.end()) return std::nullopt;
            std::size_t& first = found->second;
            while (first < rows_.size() && taken_[first]) first = next_[first];
            if (first == rows_.size()) return std::nullopt;
            likely = first;
        }
        taken_[likely] = true;
        return likely;
    }

private:
    void index() {
        next_.resize(rows_.size() + 1);
        for (std::size_t end = rows_.size(); end > 0; --end) {
            if (taken_[end - 1]) continue;
            std::size_t& first = first_.emplace(key_(*rows_[end - 1]), rows_.size()).first->second;
            next_[end - 1] = first;
            first = end - 1;
        }
    }

    const RowList& rows_;
    std::vector<bool>& taken_;
    RowKey key_;
    std::unordered_map<std::string, std::size_t> first_;
    std::vector<std::size_t> next_;  ///< The next row with the same key.
};

}  // namespace

std::string textKey(const Example& row) {
    return std::string(nameOf(row.split)).append(1, '\0').append(row.text);
}

std::string labelledKey(const Example& row) {
    std::string key = textKey(row).append(1, '\0').append(row.intent);
    for (const Slot& slot : row.slots) {
        key.append(1, '\0').append(std::to_string(slot.span.begin)).append(1, ' ');
        key.append(std::to_string(slot.span.end)).append(1, ' ').append(slot.label);
    }
    return key;
}

std::vector<std::optional<std::size_t>> pairRows(const RowList& before, const RowList& after,
                                                 const std::vector<RowKey>& keys) {
    std::vector<std::optional<std::size_t>> partners(after.size());
    std::vector<bool> taken(before.size());
    for (const RowKey key : keys) {
        if (std::ranges::count(taken, false) == 0) break;
        FreeRows free(before, taken, key);
        std::size_t likely = 0;
        for (std::size_t at = 0; at < after.size(); ++at) {
            std::optional<std::size_t>& partner = partners[at];
            if (!partner) partner = free.take(*after[at], likely);
            likely = partner.value_or(likely) + 1;
        }
    }
    return partners;
}

}  // namespace tailscope
