#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/slice.h"

namespace tailscope {

enum class GateScope : std::uint8_t { Overall, Segment, Slice, Label };

std::string_view nameOf(GateScope scope);

/// Limits on accuracy, as fractions.
struct Limit {
    std::optional<double> min;
    std::optional<double> maxDrop;
    bool noRealDrop = false;  ///< Fails on any statistically significant drop.

    bool operator==(const Limit&) const = default;
};

/// "at least 90.0%, and no drop beyond noise".
std::string describe(const Limit& limit);

struct GateRule {
    GateScope scope = GateScope::Overall;
    std::string name;  ///< `*` matches every target in the scope that has no rule of its own.
    Limit limit;
};

struct GateRules {
    std::vector<GateRule> rules;
    std::vector<Slice> slices;  ///< Slices defined in the file, so that CI needs no saved ones.
};

/// No drop beyond noise: overall, or on any segment, slice or label.
std::vector<GateRule> defaultGateRules();

/// Parses a number from 0 to 1, or a percentage such as "2%". Throws InputError, naming `what`.
double parseFraction(const std::string& what, std::string_view text);

/// Like `parseFraction`, but refuses 1: it allows any drop, and is nearly always meant as 1%.
double parseDrop(const std::string& what, std::string_view text);

/// Throws InputError with the line number. A file with no limit is also an error.
GateRules readGateRules(const std::filesystem::path& path);

}  // namespace tailscope
