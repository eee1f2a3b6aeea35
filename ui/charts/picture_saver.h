#pragma once

#include <QSize>
#include <filesystem>
#include <functional>
#include <string>

#include "ui/jobs/requests.h"

class QPainter;
class QWidget;

namespace tailscope::ui {

struct Artwork {
    QString title;
    QSize size;
    std::function<void(QPainter&)> paint;  ///< Paints from (0, 0), on the surface colour.
};

/// Names the data and the runs behind the charts and graphs in a widget, for their exports.
void setChartSource(QWidget* within, const QString& source);
QString chartSourceOf(const QWidget* chart);

/// Renders a picture immediately, between its title and its source. Writes the file on a worker,
/// and shows any error in a dialog.
class PictureSaver : public Requests {
public:
    /// `noun` names the picture in error messages: "chart".
    PictureSaver(QWidget* owner, QString noun);

    void savePng(const std::filesystem::path& path, const Artwork& artwork);
    void saveSvg(const std::filesystem::path& path, const Artwork& artwork);
    void saveText(const std::filesystem::path& path, std::string text);
    void refuse(const QString& message);

private:
    void write(const std::filesystem::path& path, std::function<std::string()> bytes);

    QWidget* owner_;
    QString noun_;
};

}  // namespace tailscope::ui
