#include "ui/charts/picture_saver.h"

#include <QBuffer>
#include <QMessageBox>
#include <QPainter>
#include <QSvgGenerator>
#include <algorithm>
#include <utility>

#include "core/base/files.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

Artwork captioned(const Artwork& artwork, const QString& source) {
    constexpr QMargins margins(16, 44, 16, 16);
    constexpr int footFlags = Qt::AlignTop | Qt::TextWordWrap;
    constexpr int leastWidth = 320;
    const int width = std::max(artwork.size.width(), leastWidth);
    const QRect foot =
        QFontMetrics(textFont(12))
            .boundingRect({0, artwork.size.height() + 8, width, 0}, footFlags, source);
    return {artwork.title, QSize(std::max(width, foot.width()), foot.bottom()).grownBy(margins),
            [=](QPainter& painter) {
                painter.setFont(textFont(16, QFont::Medium));
                painter.setPen(colours().text);
                painter.drawText(margins.left(), 28, artwork.title);
                painter.translate(margins.left(), margins.top());
                painter.setFont(textFont(12));
                painter.setPen(colours().muted);
                painter.drawText(foot.adjusted(0, 0, 2, 2), footFlags, source);
                artwork.paint(painter);
            }};
}

void paintOn(QPaintDevice& device, const Artwork& picture) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({0, 0}, picture.size), colours().surface);
    picture.paint(painter);
}

}  // namespace

void setChartSource(QWidget* within, const QString& source) {
    within->setProperty("chartSource", source);
}

QString chartSourceOf(const QWidget* chart) {
    for (const QObject* each = chart; each != nullptr; each = each->parent()) {
        if (const QVariant source = each->property("chartSource"); source.isValid())
            return source.toString();
    }
    return {};
}

PictureSaver::PictureSaver(QWidget* owner, QString noun)
    : Requests(owner), owner_(owner), noun_(std::move(noun)) {
    connect(this, &Requests::failed, this, [this](const QString& message) { refuse(message); });
}

void PictureSaver::savePng(const std::filesystem::path& path, const Artwork& artwork) {
    const Artwork picture = captioned(artwork, chartSourceOf(owner_));
    // Double resolution stays sharp on a slide. The longer side is capped at 8,000 pixels.
    const double scale =
        std::min(2.0, 8000.0 / std::max(picture.size.width(), picture.size.height()));
    QImage image((picture.size * scale).expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(colours().surface);
    paintOn(image, {.size = image.size(), .paint = [&](QPainter& painter) {
                        painter.scale(scale, scale);
                        picture.paint(painter);
                    }});
    write(path, [image] {
        QBuffer buffer;
        image.save(&buffer, "png");
        return buffer.data().toStdString();
    });
}

void PictureSaver::saveSvg(const std::filesystem::path& path, const Artwork& artwork) {
    const Artwork picture = captioned(artwork, chartSourceOf(owner_));
    QBuffer buffer;
    QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);  // SVG Tiny cannot clip.
    svg.setOutputDevice(&buffer);
    svg.setSize(picture.size);
    svg.setViewBox(QRect({0, 0}, picture.size));
    svg.setTitle(picture.title);
    paintOn(svg, picture);
    saveText(path, buffer.data().toStdString());
}

void PictureSaver::saveText(const std::filesystem::path& path, std::string text) {
    write(path, [text = std::move(text)] { return text; });
}

void PictureSaver::refuse(const QString& message) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "The " + noun_ + " was not saved", message,
                                QMessageBox::Ok, owner_);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

void PictureSaver::write(const std::filesystem::path& path, std::function<std::string()> bytes) {
    ask(
        [path, bytes = std::move(bytes)](const Task& /*task*/) {
            writeFile(path, bytes());
            return true;
        },
        [](bool /*saved*/) {});
}

}  // namespace tailscope::ui
