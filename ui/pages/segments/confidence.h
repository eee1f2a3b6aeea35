#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <vector>

#include "core/analysis/metrics/confidence.h"
#include "ui/charts/chart.h"
#include "ui/models/table_model.h"
#include "ui/pages/segments/report.h"

// What the Confidence tab shows: the sweeps, worked out on a worker, and their charts and table.

namespace tailscope::ui {

class Shell;

struct SegmentSweep {
    Segment segment = Segment::None;
    ThresholdSweep sweep;
    std::vector<AtThreshold> curve;
};

struct Confidences {
    SegmentsReportPtr report;
    /// The selected run's, judged by what its confidence is in: the intent, or the whole program.
    EvaluationPtr evaluation;
    std::vector<SegmentSweep> segments;
    Reliability reliability;
    SuggestedThreshold suggested;
    std::optional<Run> dev;  ///< The run that the suggestion is from.
};

using ConfidencesPtr = std::shared_ptr<const Confidences>;

/// With no `dev`, the run that `devRunOf` finds.
ConfidencesPtr sweepConfidences(const std::filesystem::path& path, const SegmentsReportPtr& report,
                                std::optional<Run> dev, const Task& task);

/// Each segment's line, over all thresholds.
Chart coverageChart(Shell& shell, const Confidences& confidences);

/// Each segment's place on its line.
Series placesAt(Shell& shell, const Confidences& confidences, double threshold);

Table tableAt(Shell& shell, const Confidences& confidences, double threshold);

Chart reliabilityChart(Shell& shell, const Confidences& confidences);

}  // namespace tailscope::ui
