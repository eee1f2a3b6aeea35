#pragma once

#include <QSize>
#include <QStringList>
#include <vector>

class QPainter;

namespace tailscope::ui {

/// What a ChartCard needs of the widget that draws its chart.
class Canvas {
public:
    virtual ~Canvas() = default;

    /// Zooms about the centre. A factor over 1 zooms in.
    virtual void zoom(double factor) = 0;
    virtual void resetZoom() = 0;

    [[nodiscard]] virtual QSize pictureSize() const = 0;
    virtual void paintPicture(QPainter& painter) = 0;
    /// The plotted values, under a line of headings.
    [[nodiscard]] virtual std::vector<QStringList> values() const = 0;
};

}  // namespace tailscope::ui
