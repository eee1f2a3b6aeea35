#pragma once

#include <QLineF>
#include <QRectF>
#include <QSet>
#include <functional>
#include <vector>

#include "ui/charts/chart.h"

class QPainter;

// Qt Charts has no error bars and cannot colour one bar, so bars and points are placed and painted
// here. The same places serve the mouse and the keyboard.

namespace tailscope::ui {

struct PlacedMark {
    const Series* series = nullptr;
    const Mark* mark = nullptr;
    QRectF box;      ///< A bar, or the square round a point.
    QLineF whisker;  ///< From the low end of the interval to the high; null without one.
};

/// From a chart's values to pixels.
using Projection = std::function<QPointF(double x, double y)>;

std::vector<PlacedMark> placeMarks(const Chart& chart, const QSet<QString>& hidden,
                                   const Projection& project);

/// The bar whose column holds `position`, or the nearest point within reach; else -1.
int markAt(const std::vector<PlacedMark>& marks, QPointF position);

void paintMark(QPainter& painter, const Chart& chart, const PlacedMark& placed, bool current);

}  // namespace tailscope::ui
