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
    std::vector<Decision> orphans;  ///< About rows that the data set no longer has.
};

/// Carries decisions out in their order. Of several about one row, the last word on each of its
/// text, its intent, its program and its removal holds. A keep takes back an edit of the text
/// and program, since no edit could bring back a program that does not parse.
Edited applyDecisions(const Dataset& dataset, const std::vector<Decision>& decisions);

/// Tells which rows need no more review.
class ReviewedRows {
public:
    /// Takes all of a data set's decisions, applied or not, oldest first.
    explicit ReviewedRows(const std::vector<Decision>& decisions);

    /// The row's last decision, if it waits to be applied, or if the row still reads as it was
    /// left. Null for a row that is open, such as one that an import has changed since.
    [[nodiscard]] const Decision* decisionOn(const Example& row) const;

private:
    std::unordered_map<std::string, Decision> latest_;
};

}  // namespace tailscope
