#pragma once

#include <optional>
#include <string>
#include <vector>

#include "core/formats/fields.h"
#include "core/io/table/delimited.h"

// Finds a table's separator and header from its first rows. Each separator is tried. The header is
// the first row with two column names that we know, or else a likely row with one. With no such
// row, two columns are a text and an intent.

namespace tailscope {

/// A CSV file may use any of these. Those that are rarer in prose come first, and win a tie.
inline constexpr std::string_view anySeparator = "\t;|,";

struct TableLayout {
    char separator = ',';
    /// The header's line, or the first row's. Earlier lines are titles.
    std::size_t firstLine = 1;
    bool hasHeader = true;
    std::vector<std::string> names;  ///< Trimmed; empty for a column that has none.
    std::vector<Field> fields;
    bool padded = false;  ///< A space follows each separator, and is not part of the cell.
    /// As in HWU: the text has slots such as [time : six am], and the scenario is prefixed to the
    /// intent.
    bool bracketedSlots = false;

    [[nodiscard]] std::size_t knownColumns() const;
    [[nodiscard]] bool hasClearHeader() const { return hasHeader && knownColumns() > 1; }
};

/// Returns `separators`, unless Excel's `sep=` line names one.
std::string separatorsToTry(const TextFile& file, std::string_view separators);

/// Tries each of `separatorsToTry`, and returns the best layout.
std::optional<TableLayout> findTableLayout(const TextFile& file, std::string_view separators,
                                           const ReadOptions& options);

/// The same for the first rows of a sheet, whose cells need no separator.
std::optional<TableLayout> findSheetLayout(const std::vector<Record>& records,
                                           const ReadOptions& options);
[[noreturn]] void refuseSheet(const std::filesystem::path& path, const std::vector<Record>& records,
                              const ReadOptions& options);

/// Throws the InputError that says why `findTableLayout` found none.
[[noreturn]] void refuseTable(const TextFile& file, std::string_view separators,
                              const ReadOptions& options);

/// The separator that a first line such as `sep=;` names.
std::optional<char> declaredSeparator(std::string_view text);

}  // namespace tailscope
