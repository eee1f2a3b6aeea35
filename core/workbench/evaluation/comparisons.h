#pragma once

#include <limits>
#include <string>
#include <vector>

#include "core/analysis/metrics/routing.h"
#include "core/analysis/metrics/slices.h"
#include "core/analysis/metrics/trend.h"
#include "core/store/workspace.h"
#include "core/workbench/runs/seed_groups.h"

namespace tailscope {

struct SettingChange {
    std::string name;
    std::string a;  ///< Empty when that side does not have the setting.
    std::string b;
};

struct RunComparison {
    Split split = Split::Test;
    Comparison comparison;
    /// The settings that differ, the data's version included.
    std::vector<SettingChange> settings;
    std::vector<std::string> notes;  ///< See `notesOn`.
    /// Of each side's first run. Empty unless one of them is a team's own model.
    std::vector<RoutingPoint> routing;
    bool isACheap = true;
};

/// Notes on the rows that were left out or relabelled, with the two sides called `a` and `b`.
std::vector<std::string> notesOn(const Comparison& comparison, const std::string& a,
                                 const std::string& b);

/// Compares two runs, or two groups of seeds, on the first of test, dev and train that all have.
RunComparison compareRuns(Workspace& workspace, const std::vector<Run>& a,
                          const std::vector<Run>& b, Weighting weighting = Weighting::Traffic,
                          const Task& task = {});

/// The last `most` runs of any version of the data set, oldest first, up to the run `until` if one
/// is given. What-ifs are left out, and so are runs on dev rows if others have test rows.
std::vector<TrendPoint> trendOf(Workspace& workspace, const std::string& dataset,
                                std::size_t most = std::numeric_limits<std::size_t>::max(),
                                const std::string& until = {}, const Task& task = {});

}  // namespace tailscope
