#include "ui/style/icons.h"

#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QSvgRenderer>
#include <utility>

namespace tailscope::ui {
namespace {

class ThemedIcon : public QIconEngine {
public:
    ThemedIcon(QByteArray svg, QColor Colours::* ink) : svg_(std::move(svg)), ink_(ink) {}

    void paint(QPainter* painter, const QRect& rect, QIcon::Mode /*mode*/,
               QIcon::State /*state*/) override {
        QByteArray svg = svg_;
        QSvgRenderer renderer(svg.replace("currentColor", (colours().*ink_).name().toLatin1()));
        const QSizeF size = renderer.viewBoxF().size().scaled(rect.size(), Qt::KeepAspectRatio);
        renderer.render(painter, QRectF(rect.topLeft(), size));
    }

    QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State state) override {
        QPixmap picture(size);
        picture.fill(Qt::transparent);
        QPainter painter(&picture);
        paint(&painter, picture.rect(), mode, state);
        return picture;
    }

    [[nodiscard]] QIconEngine* clone() const override { return new ThemedIcon(svg_, ink_); }

private:
    QByteArray svg_;
    QColor Colours::* ink_;
};

}  // namespace

QIcon themedIcon(const QString& name, QColor Colours::* ink) {
    QFile file(":/icons/" + name + ".svg");
    return file.open(QFile::ReadOnly) ? QIcon(new ThemedIcon(file.readAll(), ink)) : QIcon();
}

}  // namespace tailscope::ui
