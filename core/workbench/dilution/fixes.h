#pragma once

#include <string>
#include <vector>

#include "core/workbench/studies/studies.h"

// "Fix": does the recommended remedy help this symbol on this data, and if not, what would?

namespace tailscope {

inline constexpr int fixSeeds = 3;

/// Trains `like` on the full data, with and without the remedy, under each seed.
Study fixStudy(const DatasetRef& dataset, RunSpec like, const Symbol& symbol, int seeds = fixSeeds);

struct FixRuns {
    std::vector<Run> without;
    std::vector<Run> with;
};

/// Trains the runs that are not stored yet. Throws InputError if one fails.
FixRuns trainFix(Workspace& workspace, StudyPlan plan, const Task& task = {});

struct Fix {
    Symbol symbol;
    Triggers triggers;  ///< They define the competing rows.
    SymbolScores without;
    SymbolScores with;
    std::optional<Estimate> gain;  ///< In the symbol's F1.
    Difference competing;          ///< In intent accuracy, for an intent.
    Difference overall;            ///< In semantic accuracy, so that a cost to the slots shows.

    /// The gain is significant, and there is no significant overall loss.
    bool helps = false;
    std::string verdict;  ///< Describes the gain, and then the cost.

    /// The remaining fields are set only if the remedy does not help.
    /// How many more it needs to match the symbols that score well.
    std::int64_t moreExamples = 0;
    /// Training rows that lack the symbol but are predicted to have it, likeliest first.
    Rows suspects;
    std::vector<std::string> advice;
};

/// Side A of the comparison is without the remedy.
Fix judgeFix(Workspace& workspace, const Comparison& comparison, const Symbol& symbol,
             const Task& task = {});

}  // namespace tailscope
