#pragma once

#include "core/workbench/evaluation/confidence_report.h"
#include "ui/charts/chart.h"
#include "ui/models/table_model.h"
#include "ui/pages/segments/report.h"

// The charts and the table of the Confidence tab.

namespace tailscope::ui {

class Shell;

/// Accuracy against the share answered, with one line for each segment over all thresholds.
Chart coverageChart(Shell& shell, const Confidences& confidences);

/// The point on each segment's line at `threshold`.
Series placesAt(Shell& shell, const Confidences& confidences, double threshold);

ViewTable tableAt(Shell& shell, const Confidences& confidences, double threshold);

/// In-scope accuracy against out-of-scope recall, with a line for each group of runs.
Chart scopeChart(Shell& shell, const Confidences& confidences, double threshold);

Chart reliabilityChart(Shell& shell, const Confidences& confidences);

}  // namespace tailscope::ui
