#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/data/dataset.h"

// A team's files and a data set both change after an import. These functions carry the data set's
// edits over to the rows that the files have now, for `import --update` and for export alike.

namespace tailscope {

RowEdit::State stateOf(const Example& row);

/// Adds to `after.traits.edits` how its rows differ from those of `before`, by id.
void recordEdits(const Dataset& before, Dataset& after);

/// Who wins where both sides changed a row.
enum class Prefer : std::uint8_t { Files, Edits };

struct Merge {
    /// The files' rows with the edits made, and then the additions, which have no id.
    std::vector<Example> rows;
    /// For each of those, the data set's row that it is, if any.
    std::vector<std::optional<std::size_t>> sources;
    /// Those that the files lack, each with its position in `rows`; none for a removal.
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
