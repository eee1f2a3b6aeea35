#include "ui/charts/marks.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "ui/charts/axes.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

QColor inkOn(const QColor& fill) {
    return qGray(fill.rgb()) < 150 ? QColor(Qt::white) : colours().rail;
}

constexpr double pointRadius = 3.5;
constexpr double widestBar = 96;

bool isBars(const Series& series) {
    return series.shape == Series::Shape::Bars;
}

/// Paints the text centred in `rect`, unless it is too wide.
void paintIfItFits(QPainter& painter, const QRectF& rect, const QString& text,
                   const QColor& background = Qt::transparent) {
    if (painter.fontMetrics().horizontalAdvance(text) > rect.width()) return;
    painter.fillRect(painter.boundingRect(rect, Qt::AlignCenter, text), background);
    painter.drawText(rect, Qt::AlignCenter, text);
}

void paintWhisker(QPainter& painter, const QLineF& whisker, double halfCap) {
    painter.drawLine(whisker);
    for (const QPointF end : {whisker.p1(), whisker.p2()}) {
        painter.drawLine(end - QPointF(halfCap, 0), end + QPointF(halfCap, 0));
    }
}

void paintBar(QPainter& painter, const Chart& chart, const PlacedMark& placed) {
    const QRectF& box = placed.box;
    painter.drawRoundedRect(box, 4, 4);
    painter.drawRect(box.adjusted(0, std::max(0.0, box.height() - 4), 0, 0));

    double top = box.top();
    double foot = box.top();
    painter.setPen(QPen(colours().text, 1.5));
    if (!placed.whisker.isNull()) {
        paintWhisker(painter, placed.whisker, std::min(7.0, box.width() / 4));
        top = std::min(top, placed.whisker.y2());
        foot = placed.whisker.y1();
    }
    const double value = placed.mark->y;
    painter.setFont(textFont(box.width() > 56 ? 16 : 11, QFont::Medium));
    const QString figure =
        chart.y.scale == Axis::Scale::Percent ? qt(percent(value)) : QString::number(value, 'g', 4);
    const double length = painter.fontMetrics().horizontalAdvance(figure);
    if (length <= box.width() + 2) {
        paintIfItFits(painter, {box.left() - 2, top - 23, box.width() + 4, 22}, figure,
                      colours().surface);
    } else if (box.width() >= painter.fontMetrics().height() - 2 &&
               box.bottom() - foot > length + 8) {
        // A narrow bar has its value upright, at its foot.
        painter.save();
        painter.translate(box.center().x(), box.bottom() - 5);
        painter.rotate(-90);
        painter.setPen(inkOn(painter.brush().color()));
        painter.drawText(QRectF(0, -12, length + 2, 24), Qt::AlignVCenter, figure);
        painter.restore();
        return;
    }
    if (box.bottom() - foot < 26) return;
    painter.setPen(inkOn(painter.brush().color()));
    painter.setFont(textFont(12, QFont::Medium));
    paintIfItFits(painter, {box.left(), box.bottom() - 25, box.width(), 22}, placed.mark->note);
}

}  // namespace

std::vector<PlacedMark> placeMarks(const Chart& chart, const QSet<QString>& hidden,
                                   const Projection& project) {
    const auto barSeries =
        static_cast<double>(std::ranges::count_if(chart.series, [&](const Series& each) {
            return isBars(each) && !hidden.contains(each.name);
        }));
    std::vector<PlacedMark> marks;
    double lane = (1 - barSeries) / 2;  // Offset from the category's centre, in bar widths.
    for (const Series& series : chart.series) {
        if (hidden.contains(series.name)) continue;
        for (const Mark& mark : series.marks) {
            if (!fitsOn(chart.x, mark.x) || !fitsOn(chart.y, mark.y)) continue;
            QPointF at = project(mark.x, mark.y);
            QRectF box(at.x() - pointRadius, at.y() - pointRadius, 2 * pointRadius,
                       2 * pointRadius);
            if (isBars(series)) {
                const double category = project(mark.x + 1, mark.y).x() - at.x();
                const double pitch =
                    std::min((barSeries > 1 ? 0.84 : 0.68) * category / barSeries, widestBar);
                at.rx() += lane * pitch;
                box = QRectF(at - QPointF(pitch / 2 - 1, 0),
                             QPointF(at.x() + pitch / 2 - 1, project(mark.x, 0).y()))
                          .normalized();
            }
            QLineF whisker;
            if (mark.interval && fitsOn(chart.y, mark.interval->low)) {
                whisker = {at.x(), project(mark.x, mark.interval->low).y(), at.x(),
                           project(mark.x, mark.interval->high).y()};
            }
            marks.push_back({&series, &mark, box, whisker});
        }
        if (isBars(series)) ++lane;
    }
    return marks;
}

int markAt(const std::vector<PlacedMark>& marks, QPointF position) {
    int nearest = -1;
    double reach = 14;
    for (int at = 0; std::cmp_less(at, marks.size()); ++at) {
        const QRectF& box = marks[at].box;
        if (isBars(*marks[at].series)) {
            // The whole column is clickable, so that a bar of 0% can be opened too.
            if (position.x() >= box.left() && position.x() <= box.right()) return at;
        } else if (const double distance = QLineF(box.center(), position).length();
                   distance < reach) {
            nearest = at;
            reach = distance;
        }
    }
    return nearest;
}

void paintMark(QPainter& painter, const Chart& chart, const PlacedMark& placed, bool current) {
    const Series& series = *placed.series;
    const QColor colour = placed.mark->colour.isValid() ? placed.mark->colour : series.colour;
    painter.setPen(Qt::NoPen);
    painter.setBrush(current && isBars(series) ? colour.lighter(115) : colour);
    if (isBars(series)) {
        paintBar(painter, chart, placed);
        return;
    }
    if (series.shape == Series::Shape::Points && !placed.whisker.isNull()) {
        painter.setPen(QPen(colour, 1.2));
        paintWhisker(painter, placed.whisker, pointRadius);
    }
    if (current) {
        painter.setPen(QPen(colours().text, 1.5));
        painter.drawEllipse(placed.box.adjusted(-2, -2, 2, 2));
    } else if (series.shape != Series::Shape::Line || series.marks.size() == 1) {
        painter.drawEllipse(placed.box);
    }
}

}  // namespace tailscope::ui
