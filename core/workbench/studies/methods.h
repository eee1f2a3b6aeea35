#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/model_inspection.h"
#include "core/store/workspace.h"

// Methods side by side: Tables 3 to 6 of Kumar, Rumshisky and Gupta 2022.

namespace tailscope {

/// The runs that differ only in their seed.
struct MethodRow {
    std::string name;  ///< The method's, with whatever else tells this row from the others.
    std::vector<Run> runs;
    Evaluations evaluations;
    SegmentScores scores;

    /// From the baseline, on semantic accuracy; empty for the baseline itself. The verdicts allow
    /// for all the comparisons in the table. `fixed` and `broken` index `comparison`'s outcomes.
    std::map<Segment, Difference> differences;
    Comparison comparison;
};

struct MethodTable {
    std::vector<MethodRow> rows;  ///< In the order of `methodChoices`, imported runs last.
    std::size_t baseline = 0;     ///< The `aggregate` row with the most seeds, or else the first.
};

/// Of `runs`, which are on `dataset`, those that predicted the split.
MethodTable compareMethods(Workspace& workspace, const DatasetPtr& dataset,
                           const std::vector<Run>& runs, Split split = Split::Test,
                           Weighting weighting = Weighting::Traffic, const Task& task = {});

/// The runs on exactly this version, without the what-if ones.
std::vector<Run> plainRunsOn(Workspace& workspace, const DatasetRef& dataset);

/// Leaves the runs of a dozen groups, which a view can compare at once: that of `wanted`, and the
/// newest of each method before any method's second. Returns how many groups went.
std::size_t keepNewestGroups(std::vector<Run>& runs, const Run& wanted);

/// A table of plain text, ready to show or paste.
struct PaperTable {
    std::string key;  ///< scores, random_masks, probe or masks.
    std::string title;
    std::vector<std::string> columns;
    std::vector<std::vector<std::string>> rows;
    std::string note;
};

/// Semantic accuracy and slot F1 by segment (Table 3). ▲ and ▼ mark what is more than noise.
PaperTable scoresTable(const MethodTable& methods);

/// Those that have rows, of: learned against random masks (Table 4), the segment probe (Table 5),
/// and M1 to M3 with the drift (Table 6). Figures are means over a row's seeds.
std::vector<PaperTable> analysisTables(Workspace& workspace, const MethodTable& methods);

enum class TableFormat : std::uint8_t { Markdown, Csv, Latex };

/// Users' text is escaped for the format.
std::string render(const PaperTable& table, TableFormat format);

}  // namespace tailscope
