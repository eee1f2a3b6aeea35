#pragma once

#include <QChartView>
#include <QSet>
#include <optional>
#include <vector>

#include "ui/charts/canvas.h"
#include "ui/charts/marks.h"

class QAbstractAxis;
class QAreaSeries;
class QLineSeries;

namespace tailscope::ui {

/// Draws a `Chart`. Qt Charts draws the axes, legend, lines and bands; marks.h draws bars and
/// points. Dragging or Ctrl+wheel zooms. The arrow keys step through the marks, Enter opens one,
/// and the digit keys show or hide a series.
class Plot : public QChartView, public Canvas {
public:
    Plot();

    /// Keeps the zoom if the new chart has the same axes and series as the previous one.
    void present(Chart description);

    void zoom(double factor) override;
    void resetZoom() override;
    [[nodiscard]] QSize pictureSize() const override { return viewport()->size(); }
    void paintPicture(QPainter& painter) override;
    [[nodiscard]] std::vector<QStringList> values() const override;

protected:
    void drawForeground(QPainter* painter, const QRectF& rect) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    bool viewportEvent(QEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    struct Drawn {
        QLineSeries* line = nullptr;  ///< Empty for bars and points, but needed for the legend.
        QAreaSeries* band = nullptr;
    };

    void rebuild();
    void replacePoints();
    void restyle();
    void placeLegend();
    void toggle(std::size_t series);
    void zoomTo(QRectF area);
    void zoomAbout(QPointF centre, double factor);
    void setCurrent(int mark);
    void openCurrent() const;
    [[nodiscard]] QPointF project(double x, double y) const;
    [[nodiscard]] std::vector<PlacedMark> placed() const;

    Chart description_;
    std::vector<Drawn> drawn_;
    QAbstractAxis* xAxis_ = nullptr;
    QAbstractAxis* yAxis_ = nullptr;
    QSet<QString> hidden_;
    bool zoomed_ = false;
    int current_ = -1;
    std::optional<QRectF> drag_;
};

}  // namespace tailscope::ui
