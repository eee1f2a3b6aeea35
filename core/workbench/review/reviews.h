#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "core/analysis/review/decisions.h"
#include "core/analysis/review/queues.h"
#include "core/analysis/review/sheet.h"
#include "core/data/diff.h"
#include "core/workbench/runs.h"
#include "core/workbench/studies/study_file.h"

namespace tailscope {

/// `$TAILSCOPE_USER`, or else the login name.
std::string currentUser();

/// Checks the decisions and saves them at once as one batch, by `currentUser` unless they say who.
void decide(Workspace& workspace, const std::string& dataset, std::vector<Decision> decisions);

/// The queue without the rows that already have a decision.
std::vector<ReviewItem> openItems(Workspace& workspace, const Dataset& dataset,
                                  std::vector<ReviewItem> queue);

/// A row on which reviewers differ. It is left as it was, and stays in its queue.
struct Disagreement {
    std::size_t row = 0;  ///< In `AppliedReview::before`.
    std::vector<Decision> decisions;
};

struct AppliedReview {
    DatasetPtr before;
    DatasetPtr after;  ///< The new version; the same as `before` when no row changed.
    std::vector<Change> changes;
    std::int64_t kept = 0;
    std::vector<Disagreement> disagreements;
};

/// Makes the next version, atomically, from the workspace's pending decisions and those in
/// `sheets`. Throws InputError when there are none.
AppliedReview applyReview(Workspace& workspace, const std::string& dataset,
                          const std::vector<std::filesystem::path>& sheets = {},
                          const Task& task = {}, const std::string& encoding = {});

/// Saves the decision to give every row of one intent the other. Throws InputError unless the data
/// set has both.
void decideMerge(Workspace& workspace, const Dataset& dataset, const std::string& from,
                 const std::string& into);

}  // namespace tailscope
