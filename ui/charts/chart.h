#pragma once

#include <QColor>
#include <QString>
#include <QStringList>
#include <cstdint>
#include <functional>
#include <optional>
#include <vector>

// Charts as plain values. Pages describe one and hand it to a ChartCard; all text is plain text.

namespace tailscope::ui {

struct Axis {
    enum class Scale : std::uint8_t {
        Linear,
        Log,      ///< Points at or below zero are left out.
        Percent,  ///< Values are fractions.
    };

    QString title;
    Scale scale = Scale::Linear;
    std::optional<double> from;  ///< Else what fits the data.
    std::optional<double> to;
    QStringList categories;  ///< For the x axis of bars, whose x is then a position in this list.
    std::vector<std::int64_t> ticks;  ///< For a log x axis: rising, in place of the powers of ten.
};

struct Interval {
    double low = 0;
    double high = 0;
};

struct Mark {
    double x = 0;
    double y = 0;
    std::optional<Interval> interval;  ///< An error bar; on a line, the edge of its band.
    QColor colour;                     ///< Else the series'.
    QString note;                      ///< At the foot of a bar: "n = 69".
    QString tooltip;
    std::function<void()> open;  ///< On a click, or Enter.
};

struct Series {
    enum class Shape : std::uint8_t { Bars, Line, LineWithPoints, Points };

    QString name;  ///< Unique in its chart.
    Shape shape = Shape::Line;
    QColor colour;
    std::vector<Mark> marks;
};

/// A dashed upright line.
struct Cut {
    double x = 0;
    QString label;
};

struct Chart {
    Axis x;
    Axis y;
    std::vector<Series> series;  ///< Two or more get a legend.
    std::vector<Cut> cuts;
};

struct HeatCell {
    int row = 0;
    int column = 0;
    double value = 0;     ///< What is exported.
    double strength = 0;  ///< Of the colour, from 0 to 1.
    QColor colour;
    QString text;  ///< Shown where it fits.
    QString tooltip;
    std::function<void()> open;
};

struct HeatMap {
    QString rowTitle;
    QString columnTitle;
    QStringList rows;
    QStringList columns;
    std::vector<HeatCell> cells;  ///< By row and then column. The others are blank.
};

}  // namespace tailscope::ui
