#pragma once

#include <cstddef>
#include <cstdint>

// The limits are far above real use, and input beyond them is refused. docs/reference/formats.md
// states them.

namespace tailscope::limits {

inline constexpr std::uintmax_t fileBytes = 2'000'000'000;
/// An archive may unpack to this many times its size, or to this many bytes if that is more. Text
/// packs about ten to one.
inline constexpr std::uintmax_t packingRatio = 200;
inline constexpr std::uintmax_t bytesAtAnyRatio = 100'000'000;
inline constexpr int archiveNesting = 4;
/// A dialogue's earlier turns beyond these are left out of a row's context.
inline constexpr std::size_t contextTurns = 100;
inline constexpr std::size_t textCharacters = 100'000;
/// The size of a cell or a JSON row. A JSON tree takes many times the memory of its text.
inline constexpr std::size_t rowBytes = 10'000'000;
inline constexpr std::size_t nesting = 500;
/// The columns of a table, or the keys of a JSON object. An Excel sheet has 16,384.
inline constexpr std::size_t columns = 20'000;
/// A million rows of this count still add up within 64 bits.
inline constexpr std::int64_t count = 1'000'000'000'000;

}  // namespace tailscope::limits
