// The mouse and the keys of a `PointMapView`.

#include <QKeyEvent>
#include <QMouseEvent>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "ui/charts/point_map_view.h"
#include "ui/style/text.h"

namespace tailscope::ui {

std::optional<std::size_t> PointMapView::pointAt(QPointF pixel) const {
    if (!plotArea().contains(pixel)) return {};
    const QTransform transform = toPixels();
    double nearest = 10;
    std::optional<std::size_t> found;
    for (std::size_t at = 0; at < map_.points.size(); ++at) {
        const auto& [x, y, group] = map_.points[at];
        const double distance = (transform.map(QPointF(x, y)) - pixel).manhattanLength();
        if (distance >= nearest || isHidden_[group]) continue;
        nearest = distance;
        found = at;
    }
    return found;
}

void PointMapView::pan(QPointF pixels) {
    const QPointF moved = toPixels().inverted().map(plotArea().center() - pixels);
    centre_ = {std::clamp(moved.x(), bounds_.left(), bounds_.right()),
               std::clamp(moved.y(), bounds_.top(), bounds_.bottom())};
    update();
}

void PointMapView::zoomAbout(QPointF pixel, double factor) {
    const QPointF place = toPixels().inverted().map(pixel);
    zoom_ = std::clamp(zoom_ * factor, 1.0, 200.0);
    pan(pixel - toPixels().map(place));
}

void PointMapView::selectInside(const QPolygonF& outline) const {
    const QTransform transform = toPixels();
    const QRectF around = outline.boundingRect() & plotArea();
    std::vector<std::size_t> inside;
    for (std::size_t at = 0; at < map_.points.size(); ++at) {
        const auto& [x, y, group] = map_.points[at];
        const QPointF pixel = transform.map(QPointF(x, y));
        if (!isHidden_[group] && around.contains(pixel) &&
            outline.containsPoint(pixel, Qt::WindingFill))
            inside.push_back(at);
    }
    // A copy, since the callback presents a new map.
    const auto select = map_.select;
    select(inside);
}

void PointMapView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    trail_ = QList{event->position()};
    isLasso_ = event->modifiers().testFlag(Qt::ShiftModifier);
}

void PointMapView::mouseMoveEvent(QMouseEvent* event) {
    constexpr double shortestStep = 4;
    const QPointF pixel = event->position();
    if (trail_.empty()) {
        const auto point = pointAt(pixel);
        QToolTip::showText(event->globalPosition().toPoint(),
                           point ? asRichText(map_.describe(*point)) : QString(), this);
    } else if ((pixel - trail_.back()).manhattanLength() >= shortestStep) {
        if (!isLasso_) pan(pixel - trail_.back());
        trail_ << pixel;
        update();
    }
}

void PointMapView::mouseReleaseEvent(QMouseEvent* event) {
    const QPolygonF trail = std::exchange(trail_, {});
    update();
    if (std::exchange(isLasso_, false) && trail.size() > 1) selectInside(trail);
    if (trail.size() != 1) return;
    for (std::size_t group = 0; group < map_.groups.size(); ++group) {
        if (legendEntry(group).contains(event->position())) isHidden_[group].flip();
    }
    if (!plotArea().contains(event->position())) return;
    const auto point = pointAt(event->position());
    const auto select = map_.select;
    select(point ? std::vector{*point} : std::vector<std::size_t>());
}

void PointMapView::wheelEvent(QWheelEvent* event) {
    zoomAbout(event->position(), std::pow(1.25, event->angleDelta().y() / 120.0));
}

void PointMapView::keyPressEvent(QKeyEvent* event) {
    constexpr double step = 60;
    switch (event->key()) {
        case Qt::Key_Left: pan({step, 0}); break;
        case Qt::Key_Right: pan({-step, 0}); break;
        case Qt::Key_Up: pan({0, step}); break;
        case Qt::Key_Down: pan({0, -step}); break;
        case Qt::Key_Return:
        case Qt::Key_Enter: selectInside(plotArea()); break;
        default: event->ignore();
    }
}

}  // namespace tailscope::ui
