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
/// The triggers say which rows compete, and which `no-dilution` runs belong. By remedy, in the
/// order of `remedyChoices`, and then by size.
std::vector<GrowthPoint> growthCurves(Workspace& workspace, const DatasetPtr& dataset,
                                      const RunSpec& like, const Task& task = {});

/// Likewise for a settled spec with no size or remedy, whose hardware this machine may lack.
/// With 0 for its threads, runs with any number belong.
std::vector<GrowthPoint> curvesAround(Workspace& workspace, const DatasetPtr& dataset,
                                      const ResolvedSpec& base, const Task& task = {});

/// For a run on a growth split, with its own triggers unless others are given.
std::optional<SymbolScores> symbolScoresOf(Workspace& workspace, const Run& run,
                                           const std::optional<Triggers>& triggers = {});

}  // namespace tailscope
