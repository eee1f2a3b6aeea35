#pragma once

#include <QAbstractScrollArea>

#include "ui/charts/canvas.h"
#include "ui/charts/chart.h"
#include "ui/style/label_fitter.h"

namespace tailscope::ui {

/// Draws a `HeatMap`. Cells are never smaller than a label, so a large map scrolls under fixed
/// headers. The arrow keys move, Enter opens a cell, and Ctrl+wheel zooms. Unnamed columns, such as
/// a layer's units, are numbered and shrink to fit the width.
class HeatMapView : public QAbstractScrollArea, public Canvas {
public:
    HeatMapView();

    void present(HeatMap map);

    void zoom(double factor) override;
    void resetZoom() override;
    [[nodiscard]] QSize pictureSize() const override;
    void paintPicture(QPainter& painter) override;
    [[nodiscard]] std::vector<QStringList> values() const override;

protected:
    void paintEvent(QPaintEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    // Below, a "place" is a cell's position: x is its column and y its row.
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
    LabelFitter rowNames_;
    LabelFitter columnNames_;
    QPoint origin_;  ///< The grid's top left corner, in pixels.
    QSizeF cell_{1, 1};
    double zoom_ = 1;
    QPoint current_{-1, -1};
};

}  // namespace tailscope::ui
