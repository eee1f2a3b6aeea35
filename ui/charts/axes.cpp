#include "ui/charts/axes.h"

#include <QBarCategoryAxis>
#include <QLogValueAxis>
#include <QValueAxis>
#include <algorithm>
#include <cmath>
#include <limits>

#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

/// 1, 2 or 5 times a power of ten, giving three to six ticks.
double roundStep(double length) {
    const double least = length / 6;
    const double power = std::pow(10, std::floor(std::log10(least)));
    for (const double multiple : {1.0, 2.0, 5.0}) {
        if (multiple * power >= least) return multiple * power;
    }
    return 10 * power;
}

/// The range of the marks and their intervals, or [1, 1] if there are none.
Interval extent(const Chart& chart, bool upright) {
    const Axis& axis = upright ? chart.y : chart.x;
    Interval range{std::numeric_limits<double>::max(), std::numeric_limits<double>::lowest()};
    const auto take = [&](double value) {
        if (fitsOn(axis, value)) range = {std::min(range.low, value), std::max(range.high, value)};
    };
    for (const Series& series : chart.series) {
        if (upright && series.shape == Series::Shape::Bars) take(0);
        for (const Mark& mark : series.marks) {
            take(upright ? mark.y : mark.x);
            if (!upright || !mark.interval) continue;
            take(mark.interval->low);
            take(mark.interval->high);
        }
    }
    return range.low <= range.high ? range : Interval{1, 1};
}

}  // namespace

QAbstractAxis* makeAxis(const Axis& axis) {
    QAbstractAxis* made = nullptr;
    if (!axis.categories.isEmpty()) {
        auto* categories = new QBarCategoryAxis;
        for (int at = 0; at < axis.categories.size(); ++at) categories->append(QString::number(at));
        categories->setGridLineVisible(false);
        made = categories;
    } else if (axis.scale == Axis::Scale::Log) {
        auto* log = new QLogValueAxis;
        log->setLabelFormat("%.10g");
        log->setMinorTickCount(axis.ticks.empty() ? 8 : 0);
        log->setGridLineVisible(axis.ticks.empty());
        // Qt's own labels are transparent in this case, but at least one must exist to reserve
        // space for the custom ones.
        if (!axis.ticks.empty()) log->setBase(2);
        made = log;
    } else {
        auto* linear = new QValueAxis;
        linear->setLabelFormat(axis.scale == Axis::Scale::Percent ? "%g%%" : "%g");
        linear->setTickType(QValueAxis::TicksDynamic);
        linear->setTickInterval(1);
        made = linear;
    }
    made->setTruncateLabels(false);
    made->setTitleText(axis.title.toHtmlEscaped());
    return made;
}

double axisValue(const Axis& axis, double value) {
    return axis.scale == Axis::Scale::Percent ? 100 * value : value;
}

bool fitsOn(const Axis& axis, double value) {
    return std::isfinite(value) && (axis.scale != Axis::Scale::Log || value > 0);
}

Interval fullRange(const Chart& chart, bool upright) {
    const Axis& axis = upright ? chart.y : chart.x;
    if (!axis.categories.isEmpty())
        return {-0.5, static_cast<double>(axis.categories.size()) - 0.5};
    const Interval data = extent(chart, upright);
    double low = axis.from.value_or(data.low);
    double high = axis.to.value_or(data.high);
    if (!axis.ticks.empty()) {
        low = static_cast<double>(axis.ticks.front());
        return {low / 1.2, std::max(static_cast<double>(axis.ticks.back()), 2 * low) * 1.25};
    }
    // A log axis has ticks only at powers of ten, so it must span one.
    if (axis.scale == Axis::Scale::Log) return {low / 1.25, std::max(high, 10 * low) * 1.25};

    const bool hasBars = std::ranges::any_of(
        chart.series, [](const Series& series) { return series.shape == Series::Shape::Bars; });
    const double length = high > low ? high - low : 1;
    if (!axis.from && !(upright && hasBars)) low -= 0.05 * length;
    high += (upright && hasBars ? 0.1 : 0.04) * length;  // A bar's value is written above it.
    return {axisValue(axis, low), axisValue(axis, high)};
}

void setRange(QAbstractAxis* axis, Interval range) {
    if (auto* log = qobject_cast<QLogValueAxis*>(axis)) log->setRange(range.low, range.high);
    if (auto* linear = qobject_cast<QValueAxis*>(axis)) {
        // Qt lays out the ticks on every call, so a small step must never apply to a wide range.
        const double step = roundStep(range.high - range.low);
        linear->setTickInterval(std::max(step, linear->tickInterval()));
        linear->setRange(range.low, range.high);
        linear->setTickInterval(step);
        // Qt computes ticks by summing steps, so 0 can come out as -5e-17.
        const bool drifts = range.low < 0 && step < 1;
        const int decimals = static_cast<int>(std::ceil(-std::log10(step) - 1e-9));
        linear->setTickAnchor(drifts ? step * 1e-9 : 0);
        linear->setLabelFormat((drifts ? QString("%.") + QString::number(decimals) + 'f' : "%g") +
                               (linear->labelFormat().endsWith("%%") ? "%%" : ""));
    }
}

}  // namespace tailscope::ui
