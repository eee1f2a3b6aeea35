#pragma once

#include <QRectF>
#include <QTransform>

namespace tailscope::ui {

/// Which part of a drawing a widget shows, and how large. It never lets the drawing out of sight.
class Camera {
public:
    /// Below this, names are under 9 pixels high.
    static constexpr double readableScale = 0.68;

    /// Keeps the scale, and the point in the middle.
    void frame(const QRectF& drawing, const QSizeF& widget);

    /// Shows as much as it can at `leastScale` or more, around `focus` if that is not all.
    void fit(double leastScale, QPointF focus);

    /// `anchor`, in the widget, stays where it is.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);
    void centreOn(QPointF point);

    /// Moves only for a box that is cut off, and then shows a little around it.
    void bringIntoSight(const QRectF& box);

    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] bool showsAll() const;
    [[nodiscard]] QRectF sight() const;

    /// From the drawing to the widget.
    [[nodiscard]] QTransform transform() const;

private:
    [[nodiscard]] double scaleOfWhole() const;

    QRectF drawing_{0, 0, 1, 1};
    QSizeF widget_{1, 1};
    QPointF centre_;
    double scale_ = 1;
};

}  // namespace tailscope::ui
