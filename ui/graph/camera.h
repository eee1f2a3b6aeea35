#pragma once

#include <QRectF>
#include <QTransform>

namespace tailscope::ui {

/// The pan and zoom of a drawing in a widget. The drawing can never be panned out of view.
class Camera {
public:
    /// Below this, names are under 9 pixels high.
    static constexpr double readableScale = 0.68;
    /// Kept free at the right, for the minimap, while part of the drawing is out of sight.
    static constexpr double mapStrip = 84;

    /// Updates the drawing's bounds and the widget's size, keeping the scale and the centre.
    void frame(const QRectF& drawing, const QSizeF& widget);

    /// Zooms to fit, but not below `leastScale`. Centres on `focus` if the drawing does not fit.
    void fit(double leastScale, QPointF focus);

    /// Zooms about `anchor`, which is in widget coordinates.
    void zoom(double factor, QPointF anchor);
    void pan(QPointF pixels);
    void centreOn(QPointF point);

    /// Pans to show `box` with a margin, unless it is already fully visible.
    void ensureVisible(const QRectF& box);

    [[nodiscard]] double scale() const { return scale_; }
    [[nodiscard]] bool showsAll() const;
    [[nodiscard]] QRectF visibleRect() const;

    /// Maps drawing coordinates to widget coordinates.
    [[nodiscard]] QTransform transform() const;

private:
    [[nodiscard]] double scaleOfWhole() const;

    QRectF drawing_{0, 0, 1, 1};
    QSizeF widget_{1, 1};
    QPointF centre_;
    double scale_ = 1;
};

}  // namespace tailscope::ui
