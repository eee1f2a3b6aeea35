#pragma once

#include "core/workbench/evaluation/confidence_report.h"
#include "ui/charts/chart.h"
#include "ui/models/table_model.h"
#include "ui/pages/segments/report.h"

// The charts and the table of the Confidence tab.

namespace tailscope::ui {

class Shell;

/// Each segment's line, over all thresholds.
Chart coverageChart(Shell& shell, const Confidences& confidences);

/// Each segment's place on its line.
Series placesAt(Shell& shell, const Confidences& confidences, double threshold);

ViewTable tableAt(Shell& shell, const Confidences& confidences, double threshold);

Chart reliabilityChart(Shell& shell, const Confidences& confidences);

}  // namespace tailscope::ui
