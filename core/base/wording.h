#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

// Formatting of numbers and lists, shared by the window and the command line.

namespace tailscope {

/// "13,084".
std::string withCommas(std::int64_t number);

/// "1 row", "13,084 rows". Give `plural` where adding an s is wrong.
std::string counted(std::int64_t number, std::string_view noun, std::string_view plural = {});

/// "84.3%", or "n/a".
std::string percent(std::optional<double> fraction);

/// "0.4 s", "12 s", "3 min 5 s", "2 h 10 min".
std::string duration(double seconds);

/// "a, b and c"; past `most` items, "a, b and 7 more".
std::string listed(const std::vector<std::string>& items, std::string_view conjunction = "and",
                   std::size_t most = 12);

std::string joined(const std::vector<std::string>& items, std::string_view separator);

/// The choice with the smallest edit distance to `word`. `choices` must not be empty.
const std::string& nearest(std::string_view word, const std::vector<std::string>& choices);

/// "Unknown KIND 'WORD'. Did you mean 'X'? The choices are ...".
std::string unknownChoice(std::string_view kind, std::string_view word,
                          const std::vector<std::string>& choices);

}  // namespace tailscope
