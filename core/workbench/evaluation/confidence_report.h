#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/metrics/confidence.h"
#include "core/workbench/evaluation/segment_report.h"

// What each threshold on a run's confidence gains and costs, by segment.

namespace tailscope {

struct SegmentSweep {
    Segment segment = Segment::None;
    ThresholdSweep sweep;
    std::vector<AtThreshold> curve;
};

struct Confidences {
    SegmentsReportPtr report;
    /// The selected run, scored on what its confidence refers to: the intent, or the whole program.
    EvaluationPtr evaluation;
    std::vector<SegmentSweep> segments;
    /// For each of the report's groups, its first run's `scopeCurve`; empty where there is none.
    std::vector<std::vector<AtThreshold>> scopeCurves;
    Reliability reliability;
    SuggestedThreshold suggested;
    std::optional<Run> dev;  ///< The run that the suggestion is from.
};

using ConfidencesPtr = std::shared_ptr<const Confidences>;

/// `dev` defaults to the run that `devRunOf` finds.
ConfidencesPtr sweepConfidences(const std::filesystem::path& path, const SegmentsReportPtr& report,
                                std::optional<Run> dev, const Task& task);

}  // namespace tailscope
