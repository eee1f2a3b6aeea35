#include <QBuffer>
#include <QMessageBox>
#include <QPainter>
#include <QSvgGenerator>
#include <algorithm>

#include "core/base/files.h"
#include "core/program/export.h"
#include "ui/dialogs/files.h"
#include "ui/graph/graph_view.h"
#include "ui/jobs/requests.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

void paintWhole(QPaintDevice& device, double scale, const Drawing& drawing, Emphasis emphasis) {
    emphasis.selected.reset();
    QPainter painter(&device);
    painter.scale(scale, scale);
    painter.translate(-drawing.bounds().topLeft());
    painter.fillRect(drawing.bounds(), colours().surface);
    paintGraph(painter, drawing, emphasis, drawing.bounds());
}

QImage imageOf(const Drawing& drawing, const Emphasis& emphasis) {
    const QSizeF size = drawing.bounds().size();
    // Twice the screen's size stays sharp on a slide; a huge graph is drawn smaller.
    const double scale = std::min(2.0, 8000 / std::max(size.width(), size.height()));
    QImage image((size * scale).toSize().expandedTo({1, 1}), QImage::Format_RGB32);
    image.fill(colours().surface);
    paintWhole(image, scale, drawing, emphasis);
    return image;
}

std::string svgOf(const Drawing& drawing, const Emphasis& emphasis) {
    QBuffer buffer;
    QSvgGenerator svg;
    svg.setOutputDevice(&buffer);
    svg.setSize(drawing.bounds().size().toSize());
    svg.setViewBox(QRect({0, 0}, svg.size()));
    svg.setTitle("Program graph");
    paintWhole(svg, 1, drawing, emphasis);
    return buffer.data().toStdString();
}

std::string pngOf(const QImage& image) {
    QBuffer buffer;
    image.save(&buffer, "png");
    return buffer.data().toStdString();
}

void reportFailure(QWidget* parent, const QString& message) {
    auto* box = new QMessageBox(QMessageBox::NoIcon, "The graph was not saved", message,
                                QMessageBox::Ok, parent);
    box->setTextFormat(Qt::PlainText);
    box->setAttribute(Qt::WA_DeleteOnClose);
    box->open();
}

}  // namespace

void GraphView::exportWithDialog() {
    exportAs("svg");
}

void GraphView::exportAs(const QString& format) {
    if (drawing_.program.empty()) return;
    askWhereToSave(this, "Export the graph as .svg, .png or .dot", "program." + format,
                   [this](const std::filesystem::path& path) { save(path); });
}

void GraphView::save(const std::filesystem::path& path) {
    const QString extension = textOfPath(path.extension()).toLower();
    QImage image;
    std::string bytes;
    if (extension == ".png") {
        image = imageOf(drawing_, emphasis_);
    } else if (extension == ".svg") {
        bytes = svgOf(drawing_, emphasis_);
    } else if (extension == ".dot" || extension == ".gv") {
        bytes = toDot(drawing_.program);
    } else {
        return reportFailure(this, "End the file's name with .svg, .png or .dot.");
    }
    if (saving_ == nullptr) {
        saving_ = new Requests(this);
        connect(saving_, &Requests::failed, this,
                [this](const QString& message) { reportFailure(this, message); });
    }
    saving_->ask(
        [image, bytes, path](const Task& /*task*/) {
            writeFile(path, image.isNull() ? bytes : pngOf(image));
            return true;
        },
        [](bool /*saved*/) {});
}

}  // namespace tailscope::ui
