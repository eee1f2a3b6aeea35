#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

// Small changes to a text that should not change what it means.

namespace tailscope {

enum class Perturbation : std::uint8_t { Typo, Case, Punctuation, Filler };

inline constexpr std::array allPerturbations{Perturbation::Typo, Perturbation::Case,
                                             Perturbation::Punctuation, Perturbation::Filler};

/// "typo", "case", "punctuation" or "filler".
std::string_view nameOf(Perturbation kind);

/// What it does, in a sentence.
std::string_view describe(Perturbation kind);

/// Deterministic in the text and the seed. Absent when the perturbation would leave the text
/// unchanged, as a change of case does to Japanese.
std::optional<std::string> perturb(std::string_view text, Perturbation kind, std::uint64_t seed);

}  // namespace tailscope
