#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "core/formats/formats.h"
#include "core/io/table/delimited.h"

// Detects the kind of a log from its first lines. Any text is a valid log of one utterance a line,
// so the other kinds need strong evidence, and a table that is not understood is refused.

namespace tailscope {

/// Indices into a table's columns, or into a JSON object's keys.
struct LogColumns {
    std::optional<std::size_t> text;
    std::optional<std::size_t> count;
    std::optional<std::size_t> intent;
};

LogColumns logColumnsOf(const std::vector<std::string>& names, const ReadOptions& options);

struct LogLayout {
    enum class Kind : std::uint8_t { Lines, CountedLines, Table, Json };

    Kind kind = Kind::Lines;
    char separator = noSeparator;
    std::size_t headerLine = 0;  ///< 0 if there is no header. Earlier lines are titles.
    std::vector<std::string> names;
    LogColumns columns;
};

/// Throws InputError for a table with no text column, and for a format that is not a log.
LogLayout findLogLayout(const TextFile& start, const ReadOptions& options);

/// The count and the text of a line as `uniq -c` writes it.
std::optional<std::pair<std::string_view, std::string_view>> splitCountedLine(
    std::string_view line);

}  // namespace tailscope
