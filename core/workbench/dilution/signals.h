#pragma once

#include <string>
#include <vector>

#include "core/analysis/dilution/audit.h"
#include "core/analysis/dilution/signal.h"
#include "core/analysis/dilution/symbol_scores.h"
#include "core/workbench/runs.h"
#include "core/workbench/runs/seed_groups.h"

namespace tailscope {

/// The triggers that were saved for the symbol with `Workspace::saveTriggers`, or else the
/// suggested ones.
Triggers triggersOf(Workspace& workspace, const WordIndex& words, const Symbol& symbol);

/// The runs at one point of an accuracy curve: one remedy and size, under one or more seeds.
struct GrowthPoint : SeedGroup {
    std::string remedy;
    std::int64_t size = 0;  ///< In rows, also for "max".
    SymbolScores scores;
};

/// Gathers the stored runs on this version that differ from `like` only in size, remedy and seed.
/// The triggers define the competing rows, and select the `no-dilution` runs. Sorted by remedy, in
/// the order of `remedyChoices`, and then by size.
std::vector<GrowthPoint> growthCurves(Workspace& workspace, const DatasetPtr& dataset,
                                      const RunSpec& like, const Task& task = {});

/// As `growthCurves`, for a resolved spec with no size or remedy, which may need hardware that is
/// not present. If its `threads` is 0, runs with any number of threads match.
std::vector<GrowthPoint> curvesAround(Workspace& workspace, const DatasetPtr& dataset,
                                      const ResolvedSpec& base, const Task& task = {});

/// Absent unless the run is on a growth split. `triggers` defaults to the run's own.
std::optional<SymbolScores> symbolScoresOf(Workspace& workspace, const Run& run,
                                           const std::optional<Triggers>& triggers = {});

}  // namespace tailscope
