#pragma once

#include <QPolygonF>
#include <QWidget>
#include <optional>

#include "ui/charts/canvas.h"
#include "ui/charts/chart.h"

namespace tailscope::ui {

/// Draws a `PointMap`. A drag or the arrow keys pan, and the wheel zooms. A drag with Shift is a
/// lasso, and Enter selects all that is in sight. A click on the legend hides a group.
class PointMapView : public QWidget, public Canvas {
public:
    PointMapView();

    /// Keeps the view if the points lie where they did.
    void present(PointMap map);

    void zoom(double factor) override { zoomAbout(plotArea().center(), factor); }
    void resetZoom() override;
    [[nodiscard]] QSize pictureSize() const override { return size(); }
    void paintPicture(QPainter& painter) override;
    [[nodiscard]] std::vector<QStringList> values() const override;

    /// Where the point is drawn.
    [[nodiscard]] QPointF pixelOf(std::size_t point) const;

protected:
    void paintEvent(QPaintEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    [[nodiscard]] QRectF plotArea() const;
    [[nodiscard]] QRectF legendEntry(std::size_t group) const;
    [[nodiscard]] QTransform toPixels() const;
    [[nodiscard]] std::optional<std::size_t> pointAt(QPointF pixel) const;
    [[nodiscard]] QImage dots(double pixelRatio) const;
    void paintLabels(QPainter& painter) const;
    void paintLegend(QPainter& painter) const;
    void pan(QPointF pixels);
    void zoomAbout(QPointF pixel, double factor);
    void selectInside(const QPolygonF& outline) const;

    PointMap map_;
    QRectF bounds_;
    std::vector<bool> isHidden_;  ///< By group.
    QPointF centre_;
    double zoom_ = 1;
    QPolygonF trail_;  ///< The pointer's path since the button went down.
    bool isLasso_ = false;
};

}  // namespace tailscope::ui
