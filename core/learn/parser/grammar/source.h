#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

namespace tailscope::parsing {

enum class Role : std::uint8_t { EarlierUser, Agent, User };
inline constexpr int roleCount = 3;

struct SourceWord {
    std::string text;    ///< Empty for the marker that opens each turn.
    std::string folded;  ///< Case folded, with straight quotes.
    std::string gap;     ///< The white space before it.
    Role role = Role::User;
};

/// What a parser reads: the two turns before the user's, and then the user's own.
struct Source {
    static constexpr std::size_t longestTurn = 200;  ///< In words.

    Source(const std::vector<Turn>& context, std::string_view text);

    /// The default white space between two words of a literal: as in the source if they are
    /// adjacent there, and otherwise as in English.
    [[nodiscard]] std::string_view gapBetween(std::string_view before, std::string_view word) const;

    [[nodiscard]] bool has(std::string_view word) const;

    std::vector<SourceWord> words;
    std::vector<int> starts;  ///< Each turn's marker, and then the end.
    bool isCutShort = false;
};

std::string foldWord(std::string_view word);

}  // namespace tailscope::parsing
