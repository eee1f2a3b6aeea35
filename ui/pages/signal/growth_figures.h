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

/// The score against training size, with a line for each remedy. Has no series if the score is
/// undefined at every point.
Chart growthChart(Shell& shell, const GrowthPtr& growth, GrowthScore score);

/// The number of test rows behind each score, which is the same at every point.
QString describeSamples(const Growth& growth);

/// Every score of every point.
ViewTable growthTable(Shell& shell, const GrowthPtr& growth);

}  // namespace tailscope::ui
