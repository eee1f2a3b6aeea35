#include "ui/graph/camera.h"

#include <algorithm>

namespace tailscope::ui {
namespace {

constexpr double largestFit = 1.1;
constexpr double largestScale = 4;

/// Clamps the centre of a view that is `length` long, so that the view stays inside [from, to], or
/// contains that range if the view is longer.
double clampCentre(double middle, double length, double from, double to) {
    const double first = from + length / 2;
    const double last = to - length / 2;
    return std::clamp(middle, std::min(first, last), std::max(first, last));
}

}  // namespace

void Camera::frame(const QRectF& drawing, const QSizeF& widget) {
    drawing_ = drawing;
    widget_ = widget.expandedTo({1, 1});
    centreOn(centre_);
}

void Camera::fit(double leastScale, QPointF focus) {
    scale_ = std::clamp(scaleOfWhole(), leastScale, largestFit);
    const QSizeF size = visibleRect().size();
    centreOn({size.width() >= drawing_.width() ? drawing_.center().x() : focus.x(),
              size.height() >= drawing_.height() ? drawing_.center().y() : focus.y()});
}

void Camera::zoom(double factor, QPointF anchor) {
    const QPointF fixed = transform().inverted().map(anchor);
    const double least = std::min({scaleOfWhole(), scale_, 0.5});
    scale_ = std::clamp(scale_ * factor, least, largestScale);
    pan(anchor - transform().map(fixed));
}

void Camera::pan(QPointF pixels) {
    centreOn(centre_ - pixels / scale_);
}

void Camera::centreOn(QPointF point) {
    const QSizeF size = visibleRect().size();
    centre_ = {clampCentre(point.x(), size.width(), drawing_.left(), drawing_.right()),
               clampCentre(point.y(), size.height(), drawing_.top(), drawing_.bottom())};
}

void Camera::ensureVisible(const QRectF& box) {
    if (visibleRect().contains(box)) return;
    const QSizeF size = visibleRect().size();
    const QRectF roomy = box.adjusted(-30, -40, 30, 40).intersected(drawing_);
    centreOn({clampCentre(centre_.x(), size.width(), roomy.left(), roomy.right()),
              clampCentre(centre_.y(), size.height(), roomy.top(), roomy.bottom())});
}

bool Camera::showsAll() const {
    return scale_ <= scaleOfWhole() * 1.02;
}

QRectF Camera::visibleRect() const {
    const QSizeF view = (widget_ - QSizeF(showsAll() ? 0 : mapStrip, 0)).expandedTo({1, 1});
    QRectF area({0, 0}, view / scale_);
    area.moveCenter(centre_);
    return area;
}

QTransform Camera::transform() const {
    const QPointF corner = visibleRect().topLeft();
    return QTransform::fromScale(scale_, scale_).translate(-corner.x(), -corner.y());
}

double Camera::scaleOfWhole() const {
    return std::min(widget_.width() / drawing_.width(), widget_.height() / drawing_.height());
}

}  // namespace tailscope::ui
