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
    std::function<void(QPainter&)> paint;  ///< On the surface colour, from the origin.
};

/// Paints at once, writes the file on a worker, and says so if that fails.
class PictureSaver : public Requests {
public:
    /// `noun` is what is saved: "chart".
    PictureSaver(QWidget* owner, QString noun);

    void savePng(const std::filesystem::path& path, const Artwork& picture);
    void saveSvg(const std::filesystem::path& path, const Artwork& picture);
    void saveText(const std::filesystem::path& path, std::string text);
    void refuse(const QString& message);

private:
    void write(const std::filesystem::path& path, std::function<std::string()> bytes);

    QWidget* owner_;
    QString noun_;
};

}  // namespace tailscope::ui
