#pragma once

#include <QFrame>
#include <filesystem>

#include "ui/charts/chart.h"

class QBoxLayout;
class QLabel;

namespace tailscope::ui {

class Canvas;
class PictureSaver;

/// A titled chart with zoom and export menus. Pages draw charts only through this and chart.h.
class ChartCard : public QFrame {
    Q_OBJECT

public:
    explicit ChartCard(const QString& title);

    void present(Chart chart);
    void present(HeatMap map);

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
    QLabel* reason_;
    QBoxLayout* controls_;
    QWidget* menus_;
    QWidget* view_ = nullptr;
    Canvas* canvas_ = nullptr;
    PictureSaver* saving_;
};

}  // namespace tailscope::ui
