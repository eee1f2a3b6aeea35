#include "ui/charts/chart_card.h"

#include <QBoxLayout>
#include <QBuffer>
#include <QLabel>
#include <QMenu>
#include <QMessageBox>
#include <QPainter>
#include <QPushButton>
#include <QSvgGenerator>
#include <algorithm>
#include <utility>

#include "core/base/files.h"
#include "ui/charts/heat_map_view.h"
#include "ui/charts/plot.h"
#include "ui/dialogs/files.h"
#include "ui/jobs/requests.h"
#include "ui/style/theme.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

constexpr QMargins pictureMargins(16, 44, 16, 16);

void paintTitled(QPaintDevice& device, Canvas& canvas, const QString& title) {
    QPainter painter(&device);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.fillRect(QRect({0, 0}, canvas.pictureSize().grownBy(pictureMargins)),
                     colours().surface);
    painter.setFont(textFont(16, QFont::Medium));
    painter.setPen(colours().text);
    painter.drawText(pictureMargins.left(), 28, title);
    painter.translate(pictureMargins.left(), pictureMargins.top());
    canvas.paintPicture(painter);
}

QImage imageOf(Canvas& canvas, const QString& title) {
    const QSize size = canvas.pictureSize().grownBy(pictureMargins);
    // Twice the screen's size stays sharp on a slide; a huge heat map is drawn smaller.
    const double scale = std::min(2.0, 6000.0 / std::max(size.width(), size.height()));
    QImage image(size * scale, QImage::Format_RGB32);
    image.setDevicePixelRatio(scale);
    image.fill(colours().surface);
    paintTitled(image, canvas, title);
    return image;
}

QByteArray svgOf(Canvas& canvas, const QString& title) {
    QBuffer buffer;
    QSvgGenerator svg(QSvgGenerator::SvgVersion::Svg11);  // SVG Tiny cannot clip.
    svg.setOutputDevice(&buffer);
    svg.setSize(canvas.pictureSize().grownBy(pictureMargins));
    svg.setViewBox(QRect({0, 0}, svg.size()));
    svg.setTitle(title);
    paintTitled(svg, canvas, title);
    return buffer.data();
}

}  // namespace

ChartCard::ChartCard(const QString& title)
    : title_(shortLabel(title, "heading")),
      reason_(paragraph({}, "muted")),
      controls_(row({}, 8)),
      menus_(panel(row({}, 0))),
      saving_(new Requests(this)) {
    setRole(this, "card");
    setAccessibleName(title);
    setMinimumSize(260, 210);
    reason_->setAlignment(Qt::AlignCenter);
    title_->setMinimumHeight(30);
    setLayout(column({row({{title_, 1}, controls_, menus_}, 6), {reason_, 1}}, 2));
    layout()->setContentsMargins(18, 10, 10, 8);
    addMenus();
    menus_->hide();
    connect(saving_, &Requests::failed, this, [this](const QString& message) {
        auto* box = new QMessageBox(QMessageBox::NoIcon, "The chart was not saved", message,
                                    QMessageBox::Ok, this);
        box->setTextFormat(Qt::PlainText);
        box->setAttribute(Qt::WA_DeleteOnClose);
        box->open();
    });
}

void ChartCard::addMenus() {
    const auto addMenu = [this](const QString& icon, const QString& name) {
        QPushButton* opener = iconButton(icon, name);
        opener->setMenu(new QMenu(opener));
        menus_->layout()->addWidget(opener);
        return opener->menu();
    };
    QMenu* zoom = addMenu("zoom", "Zoom");
    const auto addZoom = [this, zoom](const QString& text, Qt::Key key, double factor) {
        QAction* action = zoom->addAction(text, QKeySequence(key), this, [this, factor] {
            if (canvas_ == nullptr) return;
            factor == 0 ? canvas_->resetZoom() : canvas_->zoom(factor);
        });
        action->setShortcutContext(Qt::WidgetWithChildrenShortcut);
        addAction(action);
    };
    addZoom("Zoom in", Qt::Key_Plus, 1.5);
    addZoom("Zoom out", Qt::Key_Minus, 1 / 1.5);
    addZoom("Show everything", Qt::Key_0, 0);

    QMenu* exports = addMenu("download", "Export the chart");
    for (const QString format : {"png", "svg", "csv"}) {
        exports->addAction("Export as " + format.toUpper() + "…", this, [this, format] {
            askWhereToSave(this, "Export the chart",
                           title_->text().toLower().replace(' ', '-') + '.' + format,
                           [this, format](const auto& path) { save(format, path); });
        });
    }
}

template <typename View>
View& ChartCard::canvasOf() {
    auto* view = dynamic_cast<View*>(view_);
    if (view == nullptr) {
        delete view_;
        view = new View;
        view_ = view;
        canvas_ = view;
        view->setAccessibleName(title_->text() + " chart");
        static_cast<QBoxLayout*>(layout())->addWidget(view, 1);
        setTabOrder(menus_->layout()->itemAt(1)->widget(), view);
    }
    reason_->hide();
    menus_->show();
    view->show();
    return *view;
}

void ChartCard::present(Chart chart) {
    canvasOf<Plot>().present(std::move(chart));
}

void ChartCard::present(HeatMap map) {
    canvasOf<HeatMapView>().present(std::move(map));
}

void ChartCard::presentNothing(const QString& reason) {
    if (view_ != nullptr) view_->hide();
    menus_->hide();
    reason_->setText(reason);
    reason_->show();
}

void ChartCard::addControl(QWidget* control) {
    controls_->addWidget(control);
}

void ChartCard::save(const QString& format, const std::filesystem::path& path) {
    QImage image;
    QByteArray bytes;
    if (format == "png") {
        image = imageOf(*canvas_, title_->text());
    } else {
        bytes = format == "svg" ? svgOf(*canvas_, title_->text()) : canvas_->csv().toUtf8();
    }
    saving_->ask(
        [image, bytes, path](const Task& /*task*/) {
            QBuffer buffer;
            buffer.setData(bytes);
            if (!image.isNull()) image.save(&buffer, "png");
            writeFile(path, buffer.data().toStdString());
            return true;
        },
        [](bool /*saved*/) {});
}

}  // namespace tailscope::ui
