#pragma once

#include <QColor>
#include <QPointF>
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
    std::optional<double> from;  ///< Default: fits the data.
    std::optional<double> to;
    QStringList categories;  ///< Names for a bar chart's x axis. A mark's x is an index into them.
    std::vector<std::int64_t> ticks;  ///< Custom ticks for a log x axis, in ascending order.
};

struct Interval {
    double low = 0;
    double high = 0;
};

struct Mark {
    double x = 0;
    double y = 0;
    std::optional<Interval> interval;  ///< Drawn as an error bar, or as a band around a line.
    QColor colour;                     ///< Default: the series' colour.
    QString note;                      ///< Drawn at the foot of a bar: "n = 69".
    QString tooltip;
    std::function<void()> open;  ///< The action for a click or Enter.
};

struct Series {
    enum class Shape : std::uint8_t { Bars, Line, LineWithPoints, Points };

    QString name;  ///< Unique in its chart.
    Shape shape = Shape::Line;
    QColor colour;
    std::vector<Mark> marks;
};

/// A dashed vertical line.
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
    double strength = 0;  ///< The colour's intensity, from 0 to 1.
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
    std::vector<HeatCell> cells;  ///< Sorted by row, then column. Missing cells are blank.
};

/// Many points with no axes, such as utterances by their meaning.
struct PointMap {
    struct Group {
        QString name;
        QColor colour;
    };
    struct Point {
        float x = 0;
        float y = 0;
        std::uint32_t group = 0;
    };
    struct Label {
        QString text;
        QPointF place;
    };

    std::vector<Group> groups;  ///< The legend. The last group is drawn underneath.
    std::vector<Point> points;
    std::vector<Label> labels;  ///< Where two would overlap, the earlier one is shown.
    std::vector<std::size_t> selected;
    std::function<QString(std::size_t)> describe;
    std::function<void(const std::vector<std::size_t>&)> select;  ///< For a lasso or a click.
};

}  // namespace tailscope::ui
