#pragma once

#include <map>
#include <string>
#include <vector>

#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/model_inspection.h"
#include "core/workbench/runs/seed_groups.h"

// Methods side by side, each against a baseline.

namespace tailscope {

struct MethodRow : SeedGroup {
    std::string name;  ///< The method's name, with whatever else sets this row apart.

    SegmentScores scores;

    /// The change in semantic accuracy from the baseline; empty for the baseline. The verdicts are
    /// corrected for all the table's tests. `fixed` and `broken` index `comparison`'s outcomes.
    std::map<Segment, Difference> differences;
    Comparison comparison;
};

struct MethodTable {
    std::vector<MethodRow> rows;  ///< In the order of `methodChoices`, imported runs last.
    std::size_t baseline = 0;     ///< The `aggregate` row with the most seeds, or else the first.
    std::size_t groupsLeftOut = 0;
};

/// Compares those of `runs` that predicted the split. All must be on `dataset`.
MethodTable compareMethods(Workspace& workspace, const DatasetPtr& dataset,
                           const std::vector<Run>& runs, Split split = Split::Test,
                           Weighting weighting = Weighting::Traffic, const Task& task = {});

/// The runs on exactly this version, without the what-if ones.
std::vector<Run> plainRunsOn(Workspace& workspace, const DatasetRef& dataset);

/// A run beside the newest other methods that were scored on the same rows: at most 12 groups.
MethodTable methodsBeside(Workspace& workspace, const DatasetPtr& dataset, const Run& run,
                          Weighting weighting = Weighting::Traffic, const Task& task = {});

}  // namespace tailscope
