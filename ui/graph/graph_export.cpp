#include <QPainter>

#include "core/program/export.h"
#include "ui/charts/picture_saver.h"
#include "ui/dialogs/files.h"
#include "ui/graph/graph_view.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

Artwork whole(const Drawing& drawing, Emphasis emphasis) {
    emphasis.selected.reset();
    return {"Program graph", drawing.bounds().size().toSize(),
            [&drawing, emphasis](QPainter& painter) {
                painter.translate(-drawing.bounds().topLeft());
                paintGraph(painter, drawing, emphasis, drawing.bounds());
            }};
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
    if (saving_ == nullptr) saving_ = new PictureSaver(this, "graph");
    if (extension == ".png") {
        saving_->savePng(path, whole(drawing_, emphasis_));
    } else if (extension == ".svg") {
        saving_->saveSvg(path, whole(drawing_, emphasis_));
    } else if (extension == ".dot" || extension == ".gv") {
        saving_->saveText(path, toDot(drawing_.program));
    } else {
        saving_->refuse("End the file's name with .svg, .png or .dot.");
    }
}

}  // namespace tailscope::ui
