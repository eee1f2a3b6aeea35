#pragma once

#include <QFrame>
#include <filesystem>

#include "ui/charts/chart.h"
#include "ui/charts/picture_saver.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Canvas;

/// A titled chart with zoom and export menus. Pages draw charts only through this and chart.h.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    explicit ChartCard(const QString& title);

    void present(Chart chart);
    void present(HeatMap map);
    void present(PointMap map);

    /// Shows a line of text in place of a chart.
    void presentNothing(const QString& reason);

    /// Puts a control beside the title.
    void addControl(QWidget* control);

    /// Puts a line under the chart.
    void setFooter(QWidget* footer);

private:
    /// Returns the canvas, creating it on first use, since a QChartView is slow to construct.
    template <typename View>
    View& canvasOf();

    void addMenus();

    /// `format` is "png", "svg" or "csv". The file is written on a worker.
    void save(const QString& format, const std::filesystem::path& path);

    QLabel* title_;
    QLabel* reason_ = paragraph({}, "muted");
    QBoxLayout* controls_ = row({}, 8);
    QWidget* menus_;
    QWidget* view_ = nullptr;
    Canvas* canvas_ = nullptr;
    PictureSaver* saving_ = new PictureSaver(this, "chart");
};

}  // namespace tailscope::ui
