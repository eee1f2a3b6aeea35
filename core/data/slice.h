#pragma once

#include <functional>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"

namespace tailscope {

/// A named filter, which is scored and compared like a segment. A row must meet every condition
/// that is set.
struct Slice {
    std::string name;
    std::string text;   ///< A substring of the utterance, ignoring case.
    std::string label;  ///< The gold intent, or a function of the gold program.
    std::string slotType;
    std::optional<int> minWords;
    std::optional<int> maxWords;
    std::string column;  ///< A column of the imported file; `a.b` selects nested JSON.
    std::string value;   ///< The value that `column` must have, ignoring case.
    Segment segment = Segment::None;
    std::string phrase;            ///< Whole words of the utterance, ignoring case.
    std::vector<std::string> ids;  ///< Sorted; the rows that it is limited to.
    /// For the product's own cuts, which are never saved: "familiarity.unfamiliar", "domains.web".
    std::string tail;

    bool operator==(const Slice&) const = default;
};

/// How the `tail` of a domain's slice starts.
inline constexpr auto domainTails = "domains.";

/// Sets a condition by the name of its flag: text, label, slot-type, min-words, max-words, segment,
/// phrase, ids, or column, whose value is NAME=VALUE. Throws InputError.
void setCondition(Slice& slice, const std::string& name, const std::string& value);
std::vector<std::string> conditionNames();

/// Throws InputError for a slice with no name or no condition, or that names a label or a column
/// that the data lacks.
void validate(const Slice& slice, const Dataset& dataset);

/// "has “refund”, at most 3 words".
std::string describe(const Slice& slice);

/// The slice's row filter. Like the "all" segment, it excludes the `Original` rows.
std::function<bool(const Example&)> inSlice(const Slice& slice);

/// The names and values of the columns that a row keeps in `extra`.
std::vector<std::pair<std::string, std::string>> cellsOf(const Example& row);

/// Empty where the row lacks the column, whose name must be normalised.
std::string cellOf(const Example& row, const std::string& column);

/// The columns that the rows keep in `extra`, each with its commonest values.
std::map<std::string, std::vector<std::string>> columnsOf(const Dataset& dataset);

}  // namespace tailscope
