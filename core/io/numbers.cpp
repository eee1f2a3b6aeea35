#include "core/io/numbers.h"

#include <algorithm>
#include <charconv>
#include <cmath>
#include <fmt/format.h>
#include <optional>

#include "core/base/wording.h"
#include "core/io/bad_row.h"
#include "core/io/limits.h"

namespace tailscope {
namespace {

/// With a decimal point or a decimal comma.
std::optional<double> parseDecimal(std::string_view text) {
    std::string digits(text.substr(text.starts_with('+') ? 1 : 0));
    std::ranges::replace(digits, ',', '.');
    double value = 0;
    const char* end = digits.data() + digits.size();
    const auto parsed = std::from_chars(digits.data(), end, value);
    if (parsed.ec != std::errc() || parsed.ptr != end || !std::isfinite(value)) return std::nullopt;
    return value;
}

/// "1,234,567.0" as "1234567.0", if `mark` divides the number into thousands.
std::optional<std::string> withoutGroups(std::string_view text, std::string_view mark) {
    const std::size_t first = text.find(mark);
    if (first > 3 || !isDigits(text.substr(0, first)) || text[0] == '0') return std::nullopt;
    std::string digits(text.substr(0, first));
    for (text.remove_prefix(first); text.starts_with(mark); text.remove_prefix(mark.size() + 3)) {
        const std::string_view group = text.substr(mark.size(), 3);
        if (group.size() < 3 || !isDigits(group)) return std::nullopt;
        digits += group;
    }
    // Only decimals may follow: 1.200E+03 has no groups.
    if (!text.empty() && text[0] != '.' && text[0] != ',') return std::nullopt;
    return digits.append(text);
}

std::optional<double> parseGrouped(std::string_view text, std::string_view noun) {
    std::string plain(text);
    for (const std::string_view mark : {",", ".", " ", "'", "\u00a0", "\u202f"}) {
        const auto digits = withoutGroups(text, mark);
        if (!digits) continue;
        if (mark == "." && isDigits(*digits) && digits->size() + 1 == text.size()) {
            throw BadRow(fmt::format(
                "the {} {} could have a decimal point or mean {}. Write it with digits alone.",
                noun, shown(text), *digits));
        }
        plain = *digits;
    }
    return parseDecimal(plain);
}

}  // namespace

bool isDigits(std::string_view text) {
    return !text.empty() &&
           std::ranges::all_of(text, [](char byte) { return byte >= '0' && byte <= '9'; });
}

std::int64_t parseCount(std::string_view text) {
    text = trimmed(text);
    const auto value = parseGrouped(text, "count");
    if (!value || *value < 1 || *value > limits::count || *value != std::floor(*value)) {
        throw BadRow(fmt::format(
            "the count is {}. Write a whole number from 1 to {}, or leave it empty for 1.",
            shown(text), withCommas(limits::count)));
    }
    return static_cast<std::int64_t>(*value);
}

std::optional<double> parseAmount(std::string_view text) {
    text = trimmed(text);
    const double unit =
        text.ends_with('K') || text.ends_with('k') ? 1e3 : (text.ends_with('M') ? 1e6 : 1);
    const auto value =
        parseGrouped(trimmed(text.substr(0, text.size() - (unit > 1 ? 1 : 0))), "number");
    return value && *value >= 0 && *value * unit <= limits::count ? std::optional(*value * unit)
                                                                  : std::nullopt;
}

std::optional<double> parseScore(std::string_view text) {
    text = trimmed(text);
    const bool isPercent = text.ends_with('%');
    const auto value = parseDecimal(trimmed(text.substr(0, text.size() - (isPercent ? 1 : 0))));
    return value && isPercent ? *value / 100 : value;
}

}  // namespace tailscope
