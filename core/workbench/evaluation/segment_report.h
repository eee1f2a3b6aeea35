#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <vector>

#include "core/analysis/metrics/comparison.h"
#include "core/analysis/metrics/slices.h"
#include "core/workbench/runs/seed_groups.h"

// One run's scores by segment and slice, beside those of other runs on the same rows.

namespace tailscope {

/// In the group of the selected run, that run comes first.
struct ScoredGroup : SeedGroup {
    std::string name;  ///< The method, and whatever sets this group apart from the others.
    SegmentScores scores;
    std::vector<SliceScores> slices;
    std::vector<SliceScores> tails;    ///< Those that need no counts.
    std::vector<SliceScores> domains;  ///< Those of the selected run, if it names a column.

    /// Its runs predict no slots, though the data has some.
    [[nodiscard]] bool lacksSlots() const { return evaluations.front()->ignoresSlots(); }
};

struct SegmentsReport {
    std::vector<ScoredGroup> groups;  ///< Oldest first.
    std::size_t selected = 0;         ///< The group of the selected run.
    std::size_t groupsLeftOut = 0;
    Weighting weighting = Weighting::Traffic;
    TailGap gap;  ///< Of the selected group.
    std::optional<TailGap> familiarityGap;
    bool awaitsTails = false;  ///< They need embeddings. Ask again, with this report as `earlier`.

    [[nodiscard]] const ScoredGroup& group() const { return groups[selected]; }
    [[nodiscard]] const Run& run() const { return group().first(); }
};

using SegmentsReportPtr = std::shared_ptr<const SegmentsReport>;

struct SegmentsRequest {
    std::filesystem::path workspace;
    DatasetPtr dataset;
    std::vector<Run> runs;  ///< All the runs in the workspace.
    Run selected;
    Weighting weighting = Weighting::Traffic;
    SegmentsReportPtr earlier;  ///< May be null; its evaluations are used again.
    std::vector<Slice> slices;
};

/// Scores the selected run together with the newest groups that were scored on the same rows.
SegmentsReportPtr reportOnSegments(const SegmentsRequest& request, const Task& task);

}  // namespace tailscope
