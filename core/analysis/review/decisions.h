#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include "core/data/dataset.h"
#include "core/data/decision.h"

namespace tailscope {

/// "keep", "relabel as play_radio", "rename a to b" and so on.
std::string describe(const Decision& decision);

/// Throws InputError for empty text, no label, a slot outside its text, or an edited or added
/// program that does not parse.
void validate(const Decision& decision);

struct Edited {
    Dataset dataset;                ///< Added rows have no id yet.
    std::vector<Decision> orphans;  ///< Decisions on rows that the data set no longer has.
};

/// Applies decisions in order. If several concern one row, the last to set its text, intent,
/// program or removal wins. A keep undoes earlier edits of the text and program, since no edit
/// could restore a program that does not parse.
Edited applyDecisions(const Dataset& dataset, const std::vector<Decision>& decisions);

/// Tells which rows need no more review.
class ReviewedRows {
public:
    /// Takes all of a data set's decisions, applied or not, oldest first.
    explicit ReviewedRows(const std::vector<Decision>& decisions);

    /// The row's last decision, if it is not yet applied or the row still matches it. Null for a
    /// row that needs review, such as one that an import has changed since.
    [[nodiscard]] const Decision* decisionOn(const Example& row) const;

private:
    std::unordered_map<std::string, Decision> latest_;
};

}  // namespace tailscope
