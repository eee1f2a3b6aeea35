#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"

// After an import, both the source files and the data set can change. These functions reapply the
// data set's edits to the files' current rows, for `import --update` and for export.

namespace tailscope {

RowEdit::State stateOf(const Example& row);

/// Appends to `after.traits.edits` the differences from `before`, matching rows by id.
void recordEdits(const Dataset& before, Dataset& after);

/// Who wins where both sides changed a row.
enum class Prefer : std::uint8_t { Files, Edits };

struct Merge {
    /// The files' rows with the edits applied, followed by the added rows, which have no id.
    std::vector<Example> rows;
    /// For each of `rows`, the index of the same row in the data set, if any.
    std::vector<std::optional<std::size_t>> sources;
    /// The edits that the files lack, each with its index in `rows` (absent for a removal).
    std::vector<std::pair<RowEdit, std::optional<std::size_t>>> carried;
    std::vector<std::string> changes;    ///< What was carried over, in words.
    std::vector<std::string> conflicts;  ///< The rows that both sides changed, in words.
    /// The files' intents that the edits rename or merge, with their new names.
    std::map<std::string, std::string> renames;
};

Merge mergeEdits(const Dataset& ours, std::vector<Example> files, Prefer prefer);

/// The label with more than half of the votes; empty if there is none.
std::string majorityOf(std::vector<std::string> votes);

}  // namespace tailscope
