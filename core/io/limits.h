#pragma once

#include <cstddef>
#include <cstdint>

// Far above real use; input beyond them is refused. docs/formats.md states them.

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
/// Of a cell, or a row of JSON, whose tree takes many times the room of its text.
inline constexpr std::size_t rowBytes = 10'000'000;
inline constexpr std::size_t nesting = 500;
/// Of a table, and the keys of a JSON object. A sheet of Excel has 16,384.
inline constexpr std::size_t columns = 20'000;
/// A million rows of this count still add up within 64 bits.
inline constexpr std::int64_t count = 1'000'000'000'000;

}  // namespace tailscope::limits
