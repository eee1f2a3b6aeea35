#include "ui/charts/heat_map_view.h"

#include <QKeyEvent>
#include <QPainter>
#include <QScrollBar>
#include <QToolTip>
#include <algorithm>
#include <cmath>
#include <utility>

#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr int titleRoom = 22;
constexpr int labelGap = 8;
constexpr int widestLabel = 170;
constexpr int smallestCell = 15;
constexpr double slant = 40;  // The angle of the column labels, in degrees.
constexpr double slantRise = 0.643;
constexpr double slantRun = 0.766;

int widthOf(const QStringList& labels) {
    const QFontMetrics metrics(textFont(12, QFont::Medium));
    int width = 0;
    for (const QString& text : labels) width = std::max(width, metrics.horizontalAdvance(text) + 2);
    return std::min(width, widestLabel);
}

bool isNumbered(const HeatMap& map) {
    return !map.columns.isEmpty() && std::ranges::all_of(map.columns, &QString::isEmpty);
}

/// The room that the last slanted label needs to the right of the grid.
int overhangOf(const HeatMap& map) {
    if (isNumbered(map)) return 14;
    return map.columns.isEmpty() ? 0 : qRound(slantRun * widthOf({map.columns.last()}));
}

}  // namespace

HeatMapView::HeatMapView() {
    setFrameShape(NoFrame);
    setFocusPolicy(Qt::StrongFocus);
    viewport()->setMouseTracking(true);
}

void HeatMapView::present(HeatMap map) {
    map_ = std::move(map);
    rowNames_ = LabelFitter(map_.rows);
    columnNames_ = LabelFitter(map_.columns);
    current_ = {-1, -1};
    resetZoom();
}

void HeatMapView::zoom(double factor) {
    zoom_ = std::clamp(zoom_ * factor, 1.0, 4.0);
    arrange();
}

void HeatMapView::resetZoom() {
    zoom_ = 1;
    arrange();
}

void HeatMapView::arrange() {
    const bool numbered = isNumbered(map_);
    origin_ = {titleRoom + widthOf(map_.rows) + labelGap,
               titleRoom + (numbered ? 10 : qRound(slantRise * widthOf(map_.columns))) + labelGap};
    const QSize room = maximumViewportSize() - QSize(origin_.x() + overhangOf(map_), origin_.y());
    const auto fit = [](int length, qsizetype cells, int least, int most) {
        return std::clamp(length / std::max(1, static_cast<int>(cells)), least, most);
    };
    // Slanted labels need more spacing than horizontal ones.
    const int width = fit(room.width(), map_.columns.size(), smallestCell + 6, 84);
    const int height = fit(room.height(), map_.rows.size(), smallestCell, numbered ? 80 : 48);
    cell_ = QSize(width, height) * zoom_;
    if (numbered) {
        cell_ = {zoom_ * std::max(1.0, room.width() / static_cast<double>(map_.columns.size())),
                 static_cast<double>(height)};
    }
    const QSize beyond = pictureSize() - viewport()->size();
    horizontalScrollBar()->setRange(0, std::max(0, beyond.width()));
    verticalScrollBar()->setRange(0, std::max(0, beyond.height()));
    horizontalScrollBar()->setSingleStep(qRound(cell_.width()));
    verticalScrollBar()->setSingleStep(qRound(cell_.height()));
    horizontalScrollBar()->setPageStep(viewport()->width());
    verticalScrollBar()->setPageStep(viewport()->height());
    viewport()->update();
}

QSize HeatMapView::pictureSize() const {
    const QRect beyond =
        rectOf({static_cast<int>(map_.columns.size()), static_cast<int>(map_.rows.size())}, {});
    return {beyond.left() + overhangOf(map_), beyond.top()};
}

QPoint HeatMapView::scroll() const {
    return {horizontalScrollBar()->value(), verticalScrollBar()->value()};
}

QRect HeatMapView::rectOf(QPoint place, QPoint scroll) const {
    const auto cornerOf = [&](QPoint at) {
        return origin_ - scroll +
               QPointF(at.x() * cell_.width(), at.y() * cell_.height()).toPoint();
    };
    return {cornerOf(place), cornerOf(place + QPoint(1, 1)) - QPoint(1, 1)};
}

QPoint HeatMapView::placeAt(QPoint position) const {
    const QPoint inside = position - origin_ + scroll();
    const QPoint place(static_cast<int>((inside.x() + 0.5) / cell_.width()),
                       static_cast<int>(inside.y() / cell_.height()));
    const bool onGrid = position.x() >= origin_.x() && position.y() >= origin_.y() &&
                        place.x() < map_.columns.size() && place.y() < map_.rows.size();
    return onGrid ? place : QPoint(-1, -1);
}

const HeatCell* HeatMapView::cellAt(QPoint place) const {
    const auto keyOf = [](const HeatCell& cell) { return std::pair(cell.row, cell.column); };
    const std::pair key(place.y(), place.x());
    const auto found = std::ranges::lower_bound(map_.cells, key, {}, keyOf);
    return found != map_.cells.end() && keyOf(*found) == key ? &*found : nullptr;
}

void HeatMapView::paint(QPainter& painter, QSize size, QPoint scroll) const {
    const Colours& theme = colours();
    const QPoint last(static_cast<int>(map_.columns.size()) - 1,
                      static_cast<int>(map_.rows.size()) - 1);
    const QRect grid = QRect(origin_, rectOf(last, scroll).bottomRight()) & QRect({0, 0}, size);
    painter.fillRect(QRect({0, 0}, size), theme.surface);
    paintLabels(painter, grid, scroll);

    painter.setClipRect(grid);
    painter.fillRect(grid, theme.window);
    if (current_.x() >= 0) {
        const QRect at = rectOf(current_, scroll);
        painter.fillRect(grid.left(), at.top(), grid.width(), at.height(), theme.line);
        painter.fillRect(at.left(), grid.top(), at.width(), grid.height(), theme.line);
    }
    painter.setFont(textFont(cell_.height() < 22 ? 11 : 13));
    for (const HeatCell& cell : map_.cells) {
        const QRect rect = rectOf({cell.column, cell.row}, scroll);
        if (!rect.intersects(grid)) continue;
        // Even the faintest cell must stand out from a blank one.
        const QColor fill = tint(cell.colour, 0.2 + 0.8 * cell.strength);
        painter.fillRect(rect, fill);
        painter.setPen(qGray(fill.rgb()) < 140 ? QColor(Qt::white) : theme.rail);
        if (painter.fontMetrics().horizontalAdvance(cell.text) < rect.width()) {
            painter.drawText(rect, Qt::AlignCenter, cell.text);
        }
    }
    for (int at = 0; at <= std::max(last.x(), last.y()); ++at) {
        const QPoint corner = rectOf({at, at}, scroll).bottomRight();
        if (cell_.width() > 8)
            painter.fillRect(corner.x(), grid.top(), 1, grid.height(), theme.surface);
        painter.fillRect(grid.left(), corner.y(), grid.width(), 1, theme.surface);
    }
    painter.setPen(QPen(theme.text, 1));
    if (current_.x() >= 0) painter.drawRect(rectOf(current_, scroll).adjusted(0, 0, -1, -1));
}

void HeatMapView::paintLabels(QPainter& painter, const QRect& grid, QPoint scroll) const {
    const auto draw = [&painter](QPoint at, double angle, const QRect& rect, int alignment,
                                 const QString& text, const LabelFitter& fitter = {}) {
        painter.save();
        painter.translate(at);
        painter.rotate(angle);
        painter.drawText(rect, alignment | Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip,
                         fitter.fit(text, painter.fontMetrics(), rect.width()));
        painter.restore();
    };
    const auto setWeight = [&painter](bool current) {
        painter.setFont(textFont(12, current ? QFont::Medium : QFont::Normal));
        painter.setPen(current ? colours().accent : colours().text);
    };
    painter.setFont(textFont(12));
    painter.setPen(colours().muted);
    draw({grid.center().x(), 8}, 0, {-150, -8, 300, 16}, Qt::AlignHCenter, map_.columnTitle);
    draw({8, grid.center().y()}, -90, {-150, -8, 300, 16}, Qt::AlignHCenter, map_.rowTitle);
    for (int at = 0; at < map_.rows.size(); ++at) {
        const int y = rectOf({0, at}, scroll).center().y();
        if (y < grid.top() || y > grid.bottom()) continue;
        setWeight(at == current_.y());
        draw({grid.left() - labelGap, y}, 0, {-widestLabel, -8, widestLabel, 17}, Qt::AlignRight,
             map_.rows[at], rowNames_);
    }
    const bool numbered = isNumbered(map_);
    for (int at = 0; at < map_.columns.size(); ++at) {
        const int x = rectOf({at, 0}, scroll).center().x();
        if (x < grid.left() || x > grid.right()) continue;
        setWeight(at == current_.x());
        if (numbered) {
            if (at > 0 && (at + 1) % 32 != 0) continue;
            draw({x, grid.top() - 10}, 0, {-20, -8, 40, 17}, Qt::AlignHCenter,
                 QString::number(at + 1));
            continue;
        }
        draw({x - 2, grid.top() - labelGap}, -slant, {0, -8, widestLabel, 17}, Qt::AlignLeft,
             map_.columns[at], columnNames_);
    }
}

void HeatMapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(viewport());
    paint(painter, viewport()->size(), scroll());
}

void HeatMapView::paintPicture(QPainter& painter) {
    current_ = {-1, -1};
    paint(painter, pictureSize(), {});
}

std::vector<QStringList> HeatMapView::values() const {
    std::vector<QStringList> lines{{map_.rowTitle, map_.columnTitle, "value"}};
    const bool numbered = isNumbered(map_);
    for (const HeatCell& cell : map_.cells) {
        const QString column =
            numbered ? QString::number(cell.column + 1) : map_.columns[cell.column];
        lines.push_back({map_.rows[cell.row], column, QString::number(cell.value, 'g', 10)});
    }
    return lines;
}

void HeatMapView::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void HeatMapView::setCurrent(QPoint place) {
    if (place == current_) return;
    current_ = place;
    const HeatCell* cell = cellAt(place);
    const QString tooltip = cell != nullptr ? cell->tooltip : QString();
    viewport()->setCursor(cell != nullptr && cell->open ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setAccessibleDescription(tooltip);
    QToolTip::showText(mapToGlobal(rectOf(place, scroll()).bottomRight()), asRichText(tooltip),
                       this);
    viewport()->update();
}

void HeatMapView::openCurrent() const {
    const HeatCell* cell = cellAt(current_);
    QToolTip::hideText();
    if (cell != nullptr && cell->open) cell->open();
}

void HeatMapView::mouseMoveEvent(QMouseEvent* event) {
    setCurrent(placeAt(event->pos()));
}

void HeatMapView::mouseReleaseEvent(QMouseEvent* event) {
    setCurrent(placeAt(event->pos()));
    if (event->button() == Qt::LeftButton) openCurrent();
}

void HeatMapView::wheelEvent(QWheelEvent* event) {
    if (event->modifiers().testFlag(Qt::ControlModifier)) {
        zoom(std::pow(1.002, event->angleDelta().y()));
    } else {
        QAbstractScrollArea::wheelEvent(event);
    }
}

void HeatMapView::keyPressEvent(QKeyEvent* event) {
    QPoint place = current_;
    switch (event->key()) {
        case Qt::Key_Left: --place.rx(); break;
        case Qt::Key_Right: ++place.rx(); break;
        case Qt::Key_Up: --place.ry(); break;
        case Qt::Key_Down: ++place.ry(); break;
        case Qt::Key_Return:
        case Qt::Key_Enter: openCurrent(); return;
        default: QAbstractScrollArea::keyPressEvent(event); return;
    }
    if (map_.rows.isEmpty() || map_.columns.isEmpty()) return;
    place = {std::clamp(place.x(), 0, static_cast<int>(map_.columns.size()) - 1),
             std::clamp(place.y(), 0, static_cast<int>(map_.rows.size()) - 1)};
    const QPoint centred =
        rectOf(place, {}).center() - QRect(origin_, viewport()->rect().bottomRight()).center();
    horizontalScrollBar()->setValue(centred.x());
    verticalScrollBar()->setValue(centred.y());
    setCurrent(place);
}

}  // namespace tailscope::ui
