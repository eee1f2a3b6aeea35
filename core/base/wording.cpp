#include "core/base/wording.h"

#include <algorithm>
#include <cctype>
#include <cmath>
#include <fmt/format.h>
#include <fmt/ranges.h>
#include <numeric>

namespace tailscope {
namespace {

/// Insertions, deletions, replacements and swaps of neighbours, ignoring ASCII case.
std::size_t editDistance(std::string_view from, std::string_view to) {
    const auto same = [&](std::size_t i, std::size_t j) {
        return std::tolower(static_cast<unsigned char>(from[i - 1])) ==
               std::tolower(static_cast<unsigned char>(to[j - 1]));
    };
    std::vector<std::size_t> twoBack(to.size() + 1);
    std::vector<std::size_t> before(to.size() + 1);
    std::vector<std::size_t> row(to.size() + 1);
    std::iota(row.begin(), row.end(), 0);
    for (std::size_t i = 1; i <= from.size(); ++i) {
        twoBack.swap(before);
        before.swap(row);
        row[0] = i;
        for (std::size_t j = 1; j <= to.size(); ++j) {
            row[j] =
                std::min({before[j - 1] + (same(i, j) ? 0 : 1), before[j] + 1, row[j - 1] + 1});
            if (i > 1 && j > 1 && same(i, j - 1) && same(i - 1, j))
                row[j] = std::min(row[j], twoBack[j - 2] + 1);
        }
    }
    return row.back();
}

}  // namespace

std::string withCommas(std::int64_t number) {
    std::string digits = std::to_string(number);
    const std::size_t sign = number < 0 ? 1 : 0;
    for (std::size_t at = digits.size(); at > sign + 3; at -= 3) digits.insert(at - 3, ",");
    return digits;
}

std::string counted(std::int64_t number, std::string_view noun, std::string_view plural) {
    if (number == 1) return fmt::format("1 {}", noun);
    if (plural.empty()) return fmt::format("{} {}s", withCommas(number), noun);
    return fmt::format("{} {}", withCommas(number), plural);
}

std::string percent(std::optional<double> fraction) {
    return fraction ? fmt::format("{:.1f}%", 100 * *fraction) : "n/a";
}

std::string duration(double seconds) {
    const long whole = std::lround(seconds);
    if (seconds < 9.95) return fmt::format("{:.1f} s", seconds);
    if (whole < 60) return fmt::format("{} s", whole);
    if (whole < 3600) return fmt::format("{} min {} s", whole / 60, whole % 60);
    return fmt::format("{} h {} min", whole / 3600, whole % 3600 / 60);
}

std::string joined(const std::vector<std::string>& items, std::string_view separator) {
    return fmt::to_string(fmt::join(items, separator));
}

std::string listed(const std::vector<std::string>& items, std::string_view conjunction,
                   std::size_t most) {
    if (items.size() < 2) return joined(items, "");
    const bool cut = items.size() > most;
    std::vector<std::string> first = items;
    first.resize(cut ? most : items.size() - 1);
    const std::string last = cut ? fmt::format("{} more", items.size() - most) : items.back();
    return fmt::format("{} {} {}", joined(first, ", "), conjunction, last);
}

const std::string& nearest(std::string_view word, const std::vector<std::string>& choices) {
    return *std::ranges::min_element(
        choices, {}, [word](const std::string& choice) { return editDistance(word, choice); });
}

std::string unknownChoice(std::string_view kind, std::string_view word,
                          const std::vector<std::string>& choices) {
    std::string message = fmt::format("Unknown {} '{}'.", kind, word);
    if (choices.empty()) return message;
    if (choices.size() == 1) return fmt::format("{} The only one is {}.", message, choices[0]);
    const std::string& guess = nearest(word, choices);
    if (2 * editDistance(word, guess) <= std::max(word.size(), guess.size())) {
        message += fmt::format(" Did you mean '{}'?", guess);
    }
    return fmt::format("{} The choices are {}.", message, listed(choices));
}

}  // namespace tailscope
