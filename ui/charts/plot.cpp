#include "ui/charts/plot.h"

#include <QAreaSeries>
#include <QChart>
#include <QGraphicsLayout>
#include <QLegendMarker>
#include <QLineSeries>
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <ranges>
#include <utility>

#include "core/base/wording.h"
#include "ui/charts/axes.h"
#include "ui/style/label_fitter.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr QMargins chartMargins(0, 2, 6, 0);

bool sameFrame(const Chart& a, const Chart& b) {
    const auto sameAxis = [](const Axis& one, const Axis& other) {
        return one.title == other.title && one.scale == other.scale &&
               one.categories == other.categories && one.ticks.empty() == other.ticks.empty();
    };
    return sameAxis(a.x, b.x) && sameAxis(a.y, b.y) &&
           std::ranges::equal(a.series, b.series, {}, &Series::name, &Series::name);
}

/// Paints custom ticks, which Qt's log axis does not support. Goes from right to left, so that the
/// larger value is kept where two labels would overlap.
void paintTicks(QPainter& painter, const Axis& axis, const QRectF& area,
                const std::function<double(double)>& place) {
    painter.setFont(textFont(12));
    double taken = std::numeric_limits<double>::max();
    for (const std::int64_t tick : axis.ticks | std::views::reverse) {
        const double x = place(static_cast<double>(tick));
        if (x < area.left() || x > area.right()) continue;
        painter.setPen(colours().strongLine);
        painter.drawLine(QLineF(x, area.bottom(), x, area.bottom() + 4));
        const QString text = qt(withCommas(tick));
        const double width = painter.fontMetrics().horizontalAdvance(text) + 6;
        const QRectF box(x - width / 2, area.bottom() + 5, width, 16);
        if (box.right() > taken) continue;
        taken = box.left();
        painter.setPen(colours().muted);
        painter.drawText(box, Qt::AlignCenter, text);
    }
}

/// Paints the names of a bar chart's categories, on two lines if need be. Qt would cut them all
/// alike.
void paintCategories(QPainter& painter, const QStringList& names, const QRectF& area,
                     const std::function<double(double)>& place) {
    if (names.isEmpty()) return;
    const double pitch = place(1) - place(0);
    const auto fitsLarge = [pitch](const QString& name) {
        return QFontMetrics(textFont(14, QFont::Medium)).horizontalAdvance(name) + 8 < pitch;
    };
    painter.setFont(textFont(std::ranges::all_of(names, fitsLarge) ? 14 : 11, QFont::Medium));
    painter.setPen(colours().text);
    const LabelFitter fitter(names);
    const QFontMetrics metrics = painter.fontMetrics();
    for (int at = 0; at < names.size(); ++at) {
        const QRect box(qRound(place(at) - pitch / 2) + 2, qRound(area.bottom()) + 5,
                        qRound(pitch) - 4, 2 * metrics.lineSpacing());
        const int flags = Qt::AlignHCenter | Qt::TextWordWrap;
        const QSize needed = metrics.boundingRect(box, flags, names[at]).size();
        const bool fits = needed.width() <= box.width() && needed.height() <= box.height();
        painter.drawText(box, flags,
                         fits ? names[at] : fitter.fit(names[at], metrics, box.width()));
    }
}

/// Returns the largest width for a detached legend at which no entry extends past `width`, and the
/// resulting number of lines. Qt wraps when the entry that it has just placed would not fit twice.
std::pair<int, int> wrapLegend(const std::vector<int>& entries, int width) {
    for (int wrapAt = width;; wrapAt -= 4) {
        int lines = 0;
        int used = 0;
        bool fits = true;
        for (const int entry : entries) {
            lines += used == 0 ? 1 : 0;
            fits = fits && (used == 0 || used + entry <= width);
            used = used + 2 * entry > wrapAt ? 0 : used + entry;
        }
        if (fits) return {wrapAt, lines};
    }
}

}  // namespace

Plot::Plot() {
    setRenderHint(QPainter::Antialiasing);
    setFrameShape(NoFrame);
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
    setViewportUpdateMode(FullViewportUpdate);
    setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Ignored);
    chart()->layout()->setContentsMargins(0, 0, 0, 0);
    chart()->setMargins(chartMargins);
    chart()->setBackgroundVisible(false);
    chart()->legend()->setMarkerShape(QLegend::MarkerShapeCircle);
    chart()->legend()->setShowToolTips(true);
    chart()->legend()->layout()->setContentsMargins(0, 0, 0, 0);
}

void Plot::present(Chart description) {
    const bool keep = xAxis_ != nullptr && sameFrame(description_, description);
    description_ = std::move(description);
    if (!keep) rebuild();
    replacePoints();
    if (!keep || !zoomed_) resetZoom();
    restyle();
}

void Plot::rebuild() {
    chart()->removeAllSeries();
    for (QAbstractAxis* axis : chart()->axes()) {
        chart()->removeAxis(axis);
        delete axis;
    }
    drawn_.clear();
    hidden_.clear();
    current_ = -1;
    xAxis_ = makeAxis(description_.x);
    yAxis_ = makeAxis(description_.y);
    chart()->addAxis(xAxis_, Qt::AlignBottom);
    chart()->addAxis(yAxis_, Qt::AlignLeft);
    const auto add = [this](QAbstractSeries* series) {
        chart()->addSeries(series);
        series->attachAxis(xAxis_);
        series->attachAxis(yAxis_);
        return chart()->legend()->markers(series).first();
    };
    while (drawn_.size() < description_.series.size()) {
        // QAreaSeries does not own its edge series, so they are made its children.
        auto* band = new QAreaSeries;
        band->setUpperSeries(new QLineSeries(band));
        band->setLowerSeries(new QLineSeries(band));
        add(band)->setVisible(false);
        auto* line = new QLineSeries;
        connect(add(line), &QLegendMarker::clicked, this,
                [this, at = drawn_.size()] { toggle(at); });
        drawn_.push_back({line, band});
    }
    chart()->legend()->setVisible(drawn_.size() > 1);
    placeLegend();
}

void Plot::placeLegend() {
    constexpr int markerWidth = 21;
    constexpr int lineHeight = 22;
    constexpr int attachedPadding = 48;
    QLegend* legend = chart()->legend();
    legend->setFont(textFont(12));
    const QFontMetrics metrics(legend->font());
    const int room = width() - attachedPadding;
    QStringList names;
    for (const Series& series : description_.series) names << series.name;
    const LabelFitter fitter(names);
    std::vector<int> entries;
    for (std::size_t at = 0; at < drawn_.size(); ++at) {
        const QString name =
            fitter.fit(description_.series[at].name, metrics, room - 2 * markerWidth);
        drawn_[at].line->setName(asRichText(name));
        entries.push_back(metrics.horizontalAdvance(name) + markerWidth);
    }
    // An attached legend elides its names to fit one line. Only a detached one wraps.
    const bool wraps = entries.size() > 1 && std::reduce(entries.begin(), entries.end()) > room;
    wraps ? legend->detachFromChart() : legend->attachToChart();
    const auto [wrapAt, lines] = wraps ? wrapLegend(entries, room) : std::pair(0, 0);
    chart()->setMargins(chartMargins + QMargins(0, lines * lineHeight, 0, 0));
    if (wraps) legend->setGeometry(0, 0, wrapAt, lines * (lineHeight + 4));
}

void Plot::resizeEvent(QResizeEvent* event) {
    QChartView::resizeEvent(event);
    placeLegend();
}

void Plot::replacePoints() {
    for (std::size_t at = 0; at < drawn_.size(); ++at) {
        const Series& series = description_.series[at];
        const bool isLine =
            series.shape == Series::Shape::Line || series.shape == Series::Shape::LineWithPoints;
        QList<QPointF> line;
        QList<QPointF> upper;
        QList<QPointF> lower;
        for (const Mark& mark : series.marks) {
            if (!isLine || hidden_.contains(series.name)) break;
            if (!fitsOn(description_.x, mark.x) || !fitsOn(description_.y, mark.y)) continue;
            const double x = axisValue(description_.x, mark.x);
            line << QPointF(x, axisValue(description_.y, mark.y));
            if (!mark.interval || !fitsOn(description_.y, mark.interval->low)) continue;
            upper << QPointF(x, axisValue(description_.y, mark.interval->high));
            lower << QPointF(x, axisValue(description_.y, mark.interval->low));
        }
        drawn_[at].line->replace(line);
        drawn_[at].band->upperSeries()->replace(upper);
        drawn_[at].band->lowerSeries()->replace(lower);
    }
}

void Plot::restyle() {
    const Colours& theme = colours();
    setBackgroundBrush(theme.surface);
    for (QAbstractAxis* axis : chart()->axes()) {
        // Categories are painted in the room that Qt leaves for its own, unseen, labels.
        const bool named = axis == xAxis_ && !description_.x.categories.isEmpty();
        axis->setLabelsFont(textFont(named ? 20 : 12));
        axis->setLabelsColor(named ? Qt::transparent : theme.muted);
        axis->setTitleFont(textFont(12));
        axis->setTitleBrush(theme.muted);
        axis->setGridLineColor(theme.line);
        axis->setMinorGridLinePen(QPen(tint(theme.line, 0.4)));
        axis->setLinePenColor(theme.strongLine);
        axis->setLineVisible(axis == xAxis_ && description_.x.ticks.empty());
    }
    if (!description_.x.ticks.empty()) xAxis_->setLabelsColor(Qt::transparent);
    for (std::size_t at = 0; at < drawn_.size(); ++at) {
        const Series& series = description_.series[at];
        const bool hidden = hidden_.contains(series.name);
        QColor overlay = series.colour;
        overlay.setAlphaF(0.11F);
        drawn_[at].line->setPen(
            QPen(series.colour, 2.2, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
        drawn_[at].band->setPen(Qt::NoPen);
        drawn_[at].band->setBrush(overlay);
        QLegendMarker* marker = chart()->legend()->markers(drawn_[at].line).first();
        marker->setPen(QPen(series.colour));
        marker->setBrush(hidden ? theme.surface : series.colour);
        marker->setLabelBrush(hidden ? theme.muted : theme.text);
    }
    viewport()->update();
}

void Plot::changeEvent(QEvent* event) {
    QChartView::changeEvent(event);
    if (event->type() != QEvent::StyleChange) return;
    restyle();
    placeLegend();
}

void Plot::toggle(std::size_t series) {
    const QString& name = description_.series[series].name;
    if (!hidden_.remove(name)) hidden_.insert(name);
    current_ = -1;
    replacePoints();
    restyle();
}

void Plot::resetZoom() {
    zoomed_ = false;
    setRange(xAxis_, fullRange(description_, false));
    setRange(yAxis_, fullRange(description_, true));
}

void Plot::zoom(double factor) {
    zoomAbout(chart()->plotArea().center(), factor);
}

void Plot::zoomAbout(QPointF centre, double factor) {
    const QRectF area = chart()->plotArea();
    zoomTo({centre + (area.topLeft() - centre) / factor, area.size() / factor});
}

void Plot::zoomTo(QRectF area) {
    if (drawn_.empty()) return;
    const QPointF low = chart()->mapToValue(area.bottomLeft(), drawn_[0].line);
    const QPointF high = chart()->mapToValue(area.topRight(), drawn_[0].line);
    const auto narrow = [this](QAbstractAxis* axis, Interval wanted, bool upright) {
        const Interval full = fullRange(description_, upright);
        wanted = {std::max(wanted.low, full.low), std::min(wanted.high, full.high)};
        if (wanted.high - wanted.low > 1e-6 * (full.high - full.low)) setRange(axis, wanted);
    };
    narrow(xAxis_, {low.x(), high.x()}, false);
    narrow(yAxis_, {low.y(), high.y()}, true);
    zoomed_ = true;
}

QPointF Plot::project(double x, double y) const {
    return chart()->mapToPosition({axisValue(description_.x, x), axisValue(description_.y, y)},
                                  drawn_[0].line);
}

std::vector<PlacedMark> Plot::placed() const {
    return placeMarks(description_, hidden_, [this](double x, double y) { return project(x, y); });
}

void Plot::drawForeground(QPainter* painter, const QRectF& /*rect*/) {
    if (drawn_.empty()) return;
    const QRectF area = chart()->plotArea();
    painter->save();
    paintTicks(*painter, description_.x, area, [this](double x) { return project(x, 1).x(); });
    paintCategories(*painter, description_.x.categories, area,
                    [this](double x) { return project(x, 1).x(); });
    painter->setClipRect(area.adjusted(-4, -4, 4, 0), Qt::IntersectClip);
    painter->setFont(textFont(12));
    double labelTop = area.top() + 4;
    for (const Cut& cut : description_.cuts) {
        const double x = project(cut.x, 1).x();
        painter->setPen(QPen(colours().muted, 1, Qt::DashLine));
        painter->drawLine(QLineF(x, area.top(), x, area.bottom()));
        const double width = painter->fontMetrics().horizontalAdvance(cut.label) + 12;
        const double left = x + width < area.right() ? x : x - width;
        painter->drawText(QRectF(left, labelTop, width, 16), Qt::AlignCenter, cut.label);
        labelTop += 18;  // Staggered, so that the labels of nearby cuts do not overlap.
    }
    const std::vector<PlacedMark> marks = placed();
    for (std::size_t at = 0; at < marks.size(); ++at) {
        paintMark(*painter, description_, marks[at], std::cmp_equal(at, current_));
    }
    if (drag_) {
        QColor overlay = colours().accent;
        overlay.setAlphaF(0.15F);
        painter->fillRect(drag_->normalized(), overlay);
    }
    painter->restore();
}

void Plot::paintPicture(QPainter& painter) {
    current_ = -1;
    render(&painter, QRectF({}, pictureSize()), viewport()->rect());
}

std::vector<QStringList> Plot::values() const {
    const auto number = [](double value) {
        return std::isfinite(value) ? QString::number(value, 'g', 8) : QString();
    };
    const Axis& x = description_.x;
    std::vector<QStringList> lines{{"series", x.title, description_.y.title, "low", "high"}};
    for (const Series& series : description_.series) {
        for (const Mark& mark : series.marks) {
            lines.push_back({series.name, x.categories.value(qRound(mark.x), number(mark.x)),
                             number(mark.y), mark.interval ? number(mark.interval->low) : QString(),
                             mark.interval ? number(mark.interval->high) : QString()});
        }
    }
    return lines;
}

}  // namespace tailscope::ui
