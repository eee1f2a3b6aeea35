#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "core/formats/formats.h"

// What the columns of a table, or the keys of a JSON row, mean.

namespace tailscope {

enum class Field : std::uint8_t {
    Other,  ///< Kept in `extra`.
    Id,
    Text,
    Intent,
    Slots,
    Split,
    Count,
    Segment,
    Context,
    Program,
    Extra,
    Confidence,
    Declined,
    IsTraining,  ///< True or false, in place of a split.
};

/// Normalises a column name: "Golden Intent", "golden_intent" and "goldenIntent" give the same key.
std::string keyOf(std::string_view name);

/// Finds a column by a space-separated list of keys. An earlier key wins.
std::optional<std::size_t> columnCalled(const std::vector<std::string>& names,
                                        std::string_view keys);

/// Returns the field of each name, ignoring case and spacing. If two names mean the same field, as
/// `intent` and `category` do, the more common name gets it and the other is `Other`. The options
/// can refer to an unnamed column as "column 2".
std::vector<Field> fieldsOf(const std::vector<std::string>& names, const ReadOptions& options);

/// Throws InputError if `ReadOptions::columns` names an unknown field.
void checkFieldNames(const ReadOptions& options);

/// The column that the options name for a field; empty if they say that there is none.
std::optional<std::string> chosenColumn(Field field, const ReadOptions& options);

/// Adds to the columns and fields that a report lists.
void reportColumns(SourceReport& report, const std::vector<std::string>& names,
                   const std::vector<Field>& fields);

/// Throws BadRow if the options name a column that was not used. `noun` is "column" or "key".
void checkChosenColumns(const SourceReport& report, const ReadOptions& options,
                        std::string_view noun);

/// Whether rows with these fields can be told apart: by text, or for predictions by id.
bool identifiesRows(const std::vector<Field>& fields, const ReadOptions& options);

/// Returns a warning if a column such as `entities` is not read as slots, though the user may
/// expect that; otherwise an empty string.
std::string unreadSlotsNote(const std::vector<std::string>& names,
                            const std::vector<Field>& fields);

/// An example as its file gives it.
struct Row {
    Example example;
    std::optional<Split> split;
    std::optional<double> confidence;
    bool declined = false;
};

/// Throws BadRow for an utterance beyond the limit.
void checkLength(std::string_view text);

/// Throws BadRow for a cell, or a row of JSON, beyond the limit.
void checkRowSize(std::size_t bytes);

// These throw BadRow for a row that has the wrong shape.
[[noreturn]] void refuseNonObject();
[[noreturn]] void refuseNonScalar(std::string_view key, std::string_view json);
[[noreturn]] void refuseRowWidth(
    std::size_t cells, std::size_t columns,
    std::string_view fix = "Put a cell that holds the separator in double quotes.");

/// Whether this is how programs and people write "nothing": None, null, NaN, n/a or a dash.
bool isBlankValue(std::string_view text);

/// Parses true, yes and 1, or false, no and 0.
std::optional<bool> parseFlag(std::string_view text);

/// Sets a field that is one word, number or text; an empty value leaves its default. Throws BadRow.
void setField(Row& row, Field field, std::string value);

}  // namespace tailscope
