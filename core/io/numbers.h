#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

// Numbers as spreadsheets and data frames write them. The parsers throw BadRow.

namespace tailscope {

/// Whether the text is one or more ASCII digits.
bool isDigits(std::string_view text);

/// Accepts 3, 3.0, 3e2, 1,200 and 1 200. "1.200" is refused, since its meaning differs by country.
std::int64_t parseCount(std::string_view text);

/// Any number from 0, written likewise or as 10K or 1.5M; absent for other text.
std::optional<double> parseAmount(std::string_view text);

/// Parses a confidence on any scale, or a percentage as a fraction. Absent if it is not a number.
std::optional<double> parseScore(std::string_view text);

}  // namespace tailscope
