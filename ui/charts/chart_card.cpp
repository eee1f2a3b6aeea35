#include "ui/charts/chart_card.h"

#include <QBoxLayout>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <utility>

#include "ui/charts/heat_map_view.h"
#include "ui/charts/plot.h"
#include "ui/charts/point_map_view.h"
#include "ui/dialogs/files.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

QString csvOf(const Canvas& canvas, const QString& source) {
    QString text;
    for (QStringList& line : canvas.values()) {
        if (!source.isEmpty()) line << (text.isEmpty() ? "source" : source);
        text += spreadsheetLine(line, ',');
    }
    return text;
}

}  // namespace

ChartCard::ChartCard(const QString& title)
    : title_(shortLabel(title, "heading")), menus_(panel(row({}, 0))) {
    setRole(this, "card");
    setAccessibleName(title);
    setMinimumSize(200, 210);
    reason_->setAlignment(Qt::AlignCenter);
    title_->setMinimumHeight(30);
    setLayout(column({row({{title_, 1}, controls_, menus_}, 6), {reason_, 1}}, 2));
    layout()->setContentsMargins(18, 10, 10, 8);
    addMenus();
    menus_->hide();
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
        static_cast<QBoxLayout*>(layout())->insertWidget(2, view, 1);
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

void ChartCard::present(PointMap map) {
    canvasOf<PointMapView>().present(std::move(map));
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

void ChartCard::setFooter(QWidget* footer) {
    layout()->addWidget(footer);
}

void ChartCard::save(const QString& format, const std::filesystem::path& path) {
    const Artwork picture{title_->text(), canvas_->pictureSize(),
                          [this](QPainter& painter) { canvas_->paintPicture(painter); }};
    if (format == "png") {
        saving_->savePng(path, picture);
    } else if (format == "svg") {
        saving_->saveSvg(path, picture);
    } else {
        saving_->saveText(path, csvOf(*canvas_, chartSourceOf(this)).toStdString());
    }
}

}  // namespace tailscope::ui
