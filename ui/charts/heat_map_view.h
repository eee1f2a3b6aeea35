#pragma once

#include <QAbstractScrollArea>

#include "ui/charts/canvas.h"
#include "ui/charts/chart.h"

namespace tailscope::ui {

/// Draws a `HeatMap`. Cells never shrink below the height of a label: a large map scrolls under
/// labels that stay in place. The arrow keys move, Enter opens, and Ctrl and the wheel zooms.
/// Columns with no names, such as a layer's units, are numbered and shrink until all are in sight.
class HeatMapView : public QAbstractScrollArea, public Canvas {
public:
    HeatMapView();

    void present(HeatMap map);

    void zoom(double factor) override;
    void resetZoom() override;
    [[nodiscard]] QSize pictureSize() const override;
    void paintPicture(QPainter& painter) override;
    [[nodiscard]] QString csv() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    // A place is a column and a row, as x and y.
    void arrange();
    void paint(QPainter& painter, QSize size, QPoint scroll) const;
    void paintLabels(QPainter& painter, const QRect& grid, QPoint scroll) const;
    void setCurrent(QPoint place);
    void openCurrent() const;
    [[nodiscard]] QPoint scroll() const;
    [[nodiscard]] QPoint placeAt(QPoint position) const;
    [[nodiscard]] QRect rectOf(QPoint place, QPoint scroll) const;
    [[nodiscard]] const HeatCell* cellAt(QPoint place) const;

    HeatMap map_;
    QPoint origin_;  ///< Of the grid; the labels lie left of it and above it.
    QSizeF cell_{1, 1};
    double zoom_ = 1;
    QPoint current_{-1, -1};
};

}  // namespace tailscope::ui
