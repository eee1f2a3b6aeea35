#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "core/learn/nn/subwords/code_points.h"

namespace tailscope::subwords {

constexpr std::int32_t none = -1;

/// A map from two numbers to one, none of them negative. It is one flat array, because a
/// vocabulary has up to a million entries, and a text looks one up for each letter.
class PairTable {
public:
    [[nodiscard]] std::int32_t find(std::int32_t first, std::int32_t second) const {
        return slots_[slotOf(first, second)].value;
    }

    void set(std::int32_t first, std::int32_t second, std::int32_t value);

private:
    struct Slot {
        std::int32_t first = 0;
        std::int32_t second = 0;
        std::int32_t value = none;
    };

    [[nodiscard]] std::size_t slotOf(std::int32_t first, std::int32_t second) const {
        const std::uint64_t key =
            static_cast<std::uint64_t>(first) << 32 | static_cast<std::uint32_t>(second);
        std::size_t index = key * 0x9e3779b97f4a7c15 >> (64 - bits_);
        while (slots_[index].value != none &&
               (slots_[index].first != first || slots_[index].second != second)) {
            index = (index + 1) & (slots_.size() - 1);
        }
        return index;
    }

    int bits_ = 4;
    std::size_t used_ = 0;
    std::vector<Slot> slots_ = std::vector<Slot>(16);
};

/// Strings with their ids, by code point.
class Trie {
public:
    static constexpr std::int32_t root = 0;

    struct Match {
        std::int32_t id = none;
        std::size_t length = 0;
    };

    /// A string that is added again takes the later id.
    void add(std::string_view text, std::int32_t id);

    /// These return `none` for the node `none`.
    [[nodiscard]] std::int32_t child(std::int32_t node, char32_t code) const {
        return node == none ? none : edges_.find(node, static_cast<std::int32_t>(code));
    }
    [[nodiscard]] std::int32_t idAt(std::int32_t node) const {
        return node == none ? none : ids_[static_cast<std::size_t>(node)];
    }
    [[nodiscard]] std::int32_t nodeOf(std::string_view text, std::int32_t from = root) const;

    [[nodiscard]] std::int32_t idOf(std::string_view text) const { return idAt(nodeOf(text)); }

    /// The longest string that `letters` start with.
    [[nodiscard]] Match longest(CodePointView letters, std::int32_t from = root) const;

private:
    PairTable edges_;
    std::vector<std::int32_t> ids_{none};
};

}  // namespace tailscope::subwords
