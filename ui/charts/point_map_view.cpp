// How a `PointMapView` draws. See point_map_input.cpp for the mouse and the keys.

#include "ui/charts/point_map_view.h"

#include <QPainter>
#include <algorithm>
#include <cmath>

#include "core/base/ranges.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr int legendWidth = 190;

QRectF boundsOf(const std::vector<PointMap::Point>& points) {
    QPolygonF all;
    for (const auto& point : points) all.emplace_back(point.x, point.y);
    return all.boundingRect();
}

/// Paints discs straight into an image. QPainter takes ten times as long for 100,000 of them.
class DiscStamp {
public:
    explicit DiscStamp(double radius) : reach_(static_cast<int>(std::ceil(radius))) {
        for (int y = -reach_; y <= reach_; ++y) {
            for (int x = -reach_; x <= reach_; ++x) {
                const double cover = std::clamp(radius + 0.5 - std::hypot(x, y), 0.0, 1.0);
                if (cover > 0) pixels_.push_back({x, y, static_cast<std::uint32_t>(225 * cover)});
            }
        }
    }

    void press(QRgb* image, QSize size, QPoint at, QRgb ink) const {
        if (!QRect({}, size).adjusted(reach_, reach_, -reach_, -reach_).contains(at)) return;
        for (const auto [x, y, share] : pixels_) {
            QRgb& pixel = image[(at.y() + y) * size.width() + at.x() + x];
            const auto blend = [&](QRgb mask) {
                return ((ink & mask) * share + (pixel & mask) * (256 - share)) >> 8 & mask;
            };
            pixel = 0xff000000 | blend(0xff00ff) | blend(0xff00);
        }
    }

private:
    struct Pixel {
        int x;
        int y;
        std::uint32_t share;  ///< Of 256.
    };

    int reach_;
    std::vector<Pixel> pixels_;
};

}  // namespace

PointMapView::PointMapView() {
    setMouseTracking(true);
    setFocusPolicy(Qt::StrongFocus);
}

void PointMapView::present(PointMap map) {
    const auto namesOf = [](const PointMap& each) {
        return transformed(each.groups, &PointMap::Group::name);
    };
    if (namesOf(map) != namesOf(map_)) isHidden_.assign(map.groups.size(), false);
    map_ = std::move(map);
    if (std::exchange(bounds_, boundsOf(map_.points)) != bounds_) resetZoom();
    update();
}

void PointMapView::resetZoom() {
    centre_ = bounds_.center();
    zoom_ = 1;
    update();
}

QRectF PointMapView::plotArea() const {
    return QRectF(rect()).adjusted(0, 0, -legendWidth, 0);
}

QRectF PointMapView::legendEntry(std::size_t group) const {
    const double tall = std::min(24.0, height() / static_cast<double>(map_.groups.size()));
    return {plotArea().right() + 12, tall * static_cast<double>(group), legendWidth - 12, tall};
}

QTransform PointMapView::toPixels() const {
    const QRectF area = plotArea();
    const double scale = 0.92 * zoom_;
    return QTransform::fromTranslate(area.center().x(), area.center().y())
        .scale(scale * area.width() / std::max(1.0, bounds_.width()),
               scale * area.height() / std::max(1.0, bounds_.height()))
        .translate(-centre_.x(), -centre_.y());
}

QPointF PointMapView::pixelOf(std::size_t point) const {
    return toPixels().map(QPointF(map_.points[point].x, map_.points[point].y));
}

QImage PointMapView::dots(double pixelRatio) const {
    QImage image((plotArea().size() * pixelRatio).toSize(), QImage::Format_RGB32);
    image.setDevicePixelRatio(pixelRatio);
    image.fill(colours().surface);
    auto* pixels = reinterpret_cast<QRgb*>(image.bits());
    const QTransform transform = toPixels() * QTransform::fromScale(pixelRatio, pixelRatio);
    const double radius =
        std::clamp(130 * std::sqrt(zoom_ / static_cast<double>(map_.points.size())), 1.0, 4.0);
    const auto draw = [&](const PointMap::Point& point, const DiscStamp& stamp, QRgb ink) {
        if (isHidden_[point.group]) return;
        stamp.press(pixels, image.size(), transform.map(QPointF(point.x, point.y)).toPoint(), ink);
    };
    const std::vector<QRgb> inks = transformed(map_.groups, [this](const PointMap::Group& group) {
        return tint(group.colour, group.colour.alphaF() * (map_.selected.empty() ? 1 : 0.3)).rgb();
    });
    const DiscStamp plain(radius * pixelRatio);
    for (const bool underneath : {true, false}) {
        for (const PointMap::Point& point : map_.points) {
            if ((point.group + 1 == inks.size()) == underneath)
                draw(point, plain, inks[point.group]);
        }
    }
    const DiscStamp bold((radius + (map_.selected.size() < 2000 ? 1 : 0)) * pixelRatio);
    for (const std::size_t at : map_.selected)
        draw(map_.points[at], bold, map_.groups[map_.points[at].group].colour.rgb());
    return image;
}

void PointMapView::paintLabels(QPainter& painter) const {
    constexpr std::size_t mostShown = 40;
    const QTransform transform = toPixels();
    QColor backing = colours().surface;
    backing.setAlphaF(0.75);
    std::vector<std::pair<QRectF, QString>> shown;
    for (const auto& [name, place] : map_.labels) {
        if (shown.size() == mostShown) break;
        if (!plotArea().contains(transform.map(place))) continue;
        const QString text = shortened(name, 30);
        QRectF box(0, 0, painter.fontMetrics().horizontalAdvance(text) + 8,
                   painter.fontMetrics().height());
        box.moveCenter(transform.map(place) - QPointF(0, box.height()));
        box.moveLeft(std::max(0.0, std::min(box.left(), plotArea().right() - box.width())));
        box.moveTop(std::max(0.0, box.top()));
        if (std::ranges::any_of(shown, [&](const auto& other) {
                return other.first.adjusted(-6, -6, 6, 6).intersects(box) || other.second == text;
            }))
            continue;
        painter.fillRect(box, backing);
        painter.drawText(box, Qt::AlignCenter | Qt::TextSingleLine, text);
        shown.emplace_back(box, text);
    }
}

void PointMapView::paintLegend(QPainter& painter) const {
    for (std::size_t group = 0; group < map_.groups.size(); ++group) {
        const auto& [name, colour] = map_.groups[group];
        const QRectF entry = legendEntry(group);
        painter.setPen(colour);
        painter.setBrush(isHidden_[group] ? QBrush() : colour);
        painter.drawEllipse(QPointF(entry.left() + 5, entry.center().y()), 4.5, 4.5);
        painter.setPen(isHidden_[group] ? colours().muted : colours().text);
        painter.drawText(entry.adjusted(17, 0, 0, 0), Qt::AlignVCenter | Qt::TextSingleLine,
                         painter.fontMetrics().elidedText(name, Qt::ElideMiddle, legendWidth - 32));
    }
}

void PointMapView::paintPicture(QPainter& painter) {
    painter.drawImage(0, 0, dots(painter.device()->devicePixelRatio()));
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setFont(textFont(12, QFont::Medium));
    painter.setPen(colours().text);
    paintLabels(painter);
    painter.setFont(textFont(12));
    paintLegend(painter);
}

void PointMapView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    paintPicture(painter);
    painter.setBrush(Qt::NoBrush);
    painter.setPen(hasFocus() ? colours().accent : colours().line);
    painter.drawRoundedRect(plotArea().adjusted(0.5, 0.5, -0.5, -0.5), 4, 4);
    if (!isLasso_) return;
    painter.setPen(QPen(colours().accent, 1.5, Qt::DashLine));
    painter.drawPolygon(trail_);
}

std::vector<QStringList> PointMapView::values() const {
    std::vector<QStringList> lines{{"x", "y", "group", "description"}};
    for (std::size_t at = 0; const auto& [x, y, group] : map_.points) {
        lines.push_back(
            {QString::number(x), QString::number(y), map_.groups[group].name, map_.describe(at++)});
    }
    return lines;
}

}  // namespace tailscope::ui
