#pragma once

#include "ui/charts/chart.h"

class QAbstractAxis;

// Creates the Qt Charts axis for an `Axis`.

namespace tailscope::ui {

QAbstractAxis* makeAxis(const Axis& axis);

/// Converts a value to the units of Qt's axis: on a percent axis, from a fraction to a percentage.
double axisValue(const Axis& axis, double value);

/// Whether the value can be plotted. Qt Charts blanks a whole series if one value is not finite, or
/// is not positive on a log axis.
bool fitsOn(const Axis& axis, double value);

/// The range, in the units of Qt's axis, that contains every mark. `upright` selects the y axis.
Interval fullRange(const Chart& chart, bool upright);

/// Sets the range, and a round tick interval to suit it.
void setRange(QAbstractAxis* axis, Interval range);

}  // namespace tailscope::ui
