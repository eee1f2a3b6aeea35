#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use; input beyond them is refused. docs/formats.md states them.

namespace tailscope::limits {

inline constexpr std::uintmax_t fileBytes = 2'000'000'000;
inline constexpr std::size_t textCharacters = 100'000;
inline constexpr std::size_t nesting = 500;
/// Of a table, and the keys of a JSON object. A sheet of Excel has 16,384.
inline constexpr std::size_t columns = 20'000;
/// A million rows of this count still add up within 64 bits.
inline constexpr std::int64_t count = 1'000'000'000'000;

}  // namespace tailscope::limits
