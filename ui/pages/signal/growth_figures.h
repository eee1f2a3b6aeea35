#pragma once

#include <cstdint>

#include "ui/charts/chart.h"
#include "ui/models/table_model.h"
#include "ui/pages/signal/growth.h"

namespace tailscope::ui {

class Shell;

enum class GrowthScore : std::uint8_t { Recall, Precision, F1, Competing, Overall };

QString titleOf(GrowthScore score);

/// One sentence, for a tooltip.
QString explain(GrowthScore score);

/// That score against size, with a line for each remedy. It has no series when nothing is defined.
Chart growthChart(Shell& shell, const GrowthPtr& growth, GrowthScore score);

/// How many test rows the scores rest on, which is the same at every point.
QString describeSamples(const Growth& growth);

/// Every score of every point.
ViewTable growthTable(Shell& shell, const GrowthPtr& growth);

}  // namespace tailscope::ui
