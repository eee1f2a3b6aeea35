#pragma once

#include <QLineF>
#include <QRectF>
#include <QSet>
#include <functional>
#include <vector>

#include "ui/charts/chart.h"

class QPainter;

// Qt Charts has no error bars and cannot colour a single bar, so bars and points are laid out and
// painted here. The same geometry is used for hit testing and keyboard navigation.

namespace tailscope::ui {

struct PlacedMark {
    const Series* series = nullptr;
    const Mark* mark = nullptr;
    QRectF box;      ///< The bar, or the point's bounding square.
    QLineF whisker;  ///< The error bar, from low to high. Null if the mark has no interval.
};

/// From a chart's values to pixels.
using Projection = std::function<QPointF(double x, double y)>;

std::vector<PlacedMark> placeMarks(const Chart& chart, const QSet<QString>& hidden,
                                   const Projection& project);

/// The index of the bar whose column contains `position`, or of the nearest point within a few
/// pixels. Returns -1 if there is neither.
int markAt(const std::vector<PlacedMark>& marks, QPointF position);

void paintMark(QPainter& painter, const Chart& chart, const PlacedMark& placed, bool current);

}  // namespace tailscope::ui
