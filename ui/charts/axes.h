#pragma once

#include "ui/charts/chart.h"

class QAbstractAxis;

// From the description of an axis to Qt Charts' own.

namespace tailscope::ui {

QAbstractAxis* makeAxis(const Axis& axis);

/// A value in the units of Qt's axis, which shows a fraction as so many per cent.
double axisValue(const Axis& axis, double value);

/// Qt Charts blanks a whole series for one value that is not finite, or not above 0 on a log axis.
bool fitsOn(const Axis& axis, double value);

/// A range, in the units of Qt's axis, that holds every mark. `upright` picks y.
Interval fullRange(const Chart& chart, bool upright);

/// Also picks round ticks.
void setRange(QAbstractAxis* axis, Interval range);

}  // namespace tailscope::ui
