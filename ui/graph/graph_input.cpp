#include <QApplication>
#include <QContextMenuEvent>
#include <QMenu>
#include <QToolTip>
#include <algorithm>
#include <cmath>

#include "ui/graph/graph_view.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

constexpr double zoomStep = 1.25;
constexpr double panStep = 60;

/// The nearest node in the same layer: to the left if `side` is -1, to the right if it is 1.
std::optional<NodeId> besideOf(const Drawing& drawing, NodeId node, int side) {
    const QRectF from = drawing.boxOf(node);
    std::optional<NodeId> nearest;
    double least = 0;
    for (NodeId id = 0; id < drawing.program.size(); ++id) {
        const QRectF box = drawing.boxOf(id);
        const double distance = side * (box.left() - from.left());
        if (!drawing.shows(id) || box.top() != from.top() || distance <= 0) continue;
        if (nearest && distance >= least) continue;
        nearest = id;
        least = distance;
    }
    return nearest;
}

std::optional<NodeId> neighbourOf(const Drawing& drawing, NodeId node, QPoint direction) {
    if (direction.x() != 0) return besideOf(drawing, node, direction.x());
    for (const dag::Edge& edge : drawing.layout.edges) {
        if (direction.y() > 0 && edge.from == node) return edge.to;
        if (direction.y() < 0 && edge.to == node) return edge.from;
    }
    return std::nullopt;
}

/// The next node with a mistake, going down from the root and wrapping around.
std::optional<NodeId> nextMistake(const std::vector<NodeMatch>& matches,
                                  std::optional<NodeId> after) {
    for (std::size_t steps = 1; steps <= matches.size(); ++steps) {
        const NodeId id = (after.value_or(0) + matches.size() - steps) % matches.size();
        if (matches[id].mistake) return id;
    }
    return std::nullopt;
}

}  // namespace

bool GraphView::event(QEvent* event) {
    if (event->type() != QEvent::ToolTip) return QWidget::event(event);
    const auto* help = static_cast<QHelpEvent*>(event);
    if (const auto node = nodeAt(help->pos())) {
        QToolTip::showText(help->globalPos(), asRichText(describe(*node).join('\n')), this,
                           placeOf(*node).toAlignedRect());
    } else {
        QToolTip::hideText();
    }
    return true;
}

void GraphView::mousePressEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    dragged_ = event->position();
    drag_ = isOnMap(dragged_) ? Drag::OnMap : Drag::Pressed;
    if (drag_ == Drag::OnMap) mouseMoveEvent(event);
}

void GraphView::mouseMoveEvent(QMouseEvent* event) {
    const QPointF point = event->position();
    const QPointF moved = point - dragged_;
    if (drag_ == Drag::Pressed && moved.manhattanLength() >= QApplication::startDragDistance()) {
        drag_ = Drag::Panning;
        setCursor(Qt::ClosedHandCursor);
    }
    if (drag_ == Drag::Panning) {
        dragged_ = point;
        panBy(moved);
    } else if (const auto map = mapTransform(); map && drag_ == Drag::OnMap) {
        panBy((camera_.visibleRect().center() - map->inverted().map(point)) * camera_.scale());
    } else if (drag_ == Drag::None) {
        setCursor(nodeAt(point) || isOnMap(point) ? Qt::PointingHandCursor : Qt::ArrowCursor);
    }
}

void GraphView::mouseReleaseEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton) return;
    const bool isClick = drag_ == Drag::Pressed;
    drag_ = Drag::None;
    unsetCursor();
    const std::optional<NodeId> node = nodeAt(event->position());
    if (!isClick || node == emphasis_.selected) return;
    // Avoid `select`, which can scroll the node away between the two clicks of a double click.
    emphasis_.selected = node;
    announce();
    update();
    Q_EMIT selected(node);
}

void GraphView::mouseDoubleClickEvent(QMouseEvent* event) {
    if (event->button() != Qt::LeftButton || isOnMap(event->position())) return;
    if (const auto node = nodeAt(event->position())) {
        choose(node);
        toggleFold(*node);
    } else if (camera_.scale() < Camera::readableScale) {
        zoomAt(1 / camera_.scale(), event->position());
    } else {
        fit();
    }
}

void GraphView::wheelEvent(QWheelEvent* event) {
    const QPointF steps = QPointF(event->angleDelta()) / int{QWheelEvent::DefaultDeltasPerStep};
    if (std::abs(steps.x()) > std::abs(steps.y())) {
        panBy({steps.x() * panStep, 0});
    } else {
        zoomAt(std::pow(zoomStep, steps.y()), event->position());
    }
}

void GraphView::keyPressEvent(QKeyEvent* event) {
    const bool isCommand = event->modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier);
    const bool pans = event->modifiers().testFlag(Qt::ShiftModifier);
    const std::optional<NodeId> node = emphasis_.selected;
    if (drawing_.program.empty() || isCommand || (event->key() == Qt::Key_Escape && !node)) {
        return event->ignore();
    }
    switch (event->key()) {
        case Qt::Key_Plus:
        case Qt::Key_Equal: return zoomBy(zoomStep);
        case Qt::Key_Minus: return zoomBy(1 / zoomStep);
        case Qt::Key_0: return fit();
        case Qt::Key_1: return zoomBy(1 / camera_.scale());
        case Qt::Key_Left: return step({-1, 0}, pans);
        case Qt::Key_Right: return step({1, 0}, pans);
        case Qt::Key_Up: return step({0, -1}, pans);
        case Qt::Key_Down: return step({0, 1}, pans);
        case Qt::Key_Home: return choose(drawing_.program.root());
        case Qt::Key_Escape: return choose(std::nullopt);
        case Qt::Key_M:
            if (const auto next = nextMistake(emphasis_.matches, node)) choose(next);
            return;
        case Qt::Key_Space:
            if (node) toggleFold(*node);
            return;
        default: event->ignore();
    }
}

void GraphView::contextMenuEvent(QContextMenuEvent* event) {
    if (drawing_.program.empty()) return;
    if (event->reason() == QContextMenuEvent::Mouse) {
        if (const auto node = nodeAt(event->pos())) choose(node);
    }
    auto* menu = new QMenu(this);
    menu->setAttribute(Qt::WA_DeleteOnClose);
    if (const auto node = emphasis_.selected; node && canFold(*node)) {
        // The program can be replaced while the menu is open.
        menu->addAction(folded_[*node] ? "Unfold\tSpace" : "Fold\tSpace", this, [this] {
            if (emphasis_.selected) toggleFold(*emphasis_.selected);
        });
    }
    menu->addAction("Unfold all", this, &GraphView::unfoldAll)
        ->setEnabled(std::ranges::count(folded_, true) > 0);
    menu->addSeparator();
    menu->addAction("Zoom in\t+", this, [this] { zoomBy(zoomStep); });
    menu->addAction("Zoom out\t-", this, [this] { zoomBy(1 / zoomStep); });
    menu->addAction("Show everything\t0", this, &GraphView::fit);
    menu->addAction("Actual size\t1", this, [this] { zoomBy(1 / camera_.scale()); });
    menu->addSeparator();
    for (const QString format : {"svg", "png", "dot"}) {
        menu->addAction("Export as " + format.toUpper() + "…", this,
                        [this, format] { exportAs(format); });
    }
    menu->popup(event->globalPos());
}

bool GraphView::isOnMap(QPointF point) const {
    const auto map = mapTransform();
    return map && map->mapRect(drawing_.bounds()).contains(point);
}

std::optional<NodeId> GraphView::nodeAt(QPointF point) const {
    const QPointF place = camera_.transform().inverted().map(point);
    return camera_.visibleRect().contains(place) ? drawing_.nodeAt(place) : std::nullopt;
}

void GraphView::choose(std::optional<NodeId> node) {
    const bool changes = node != emphasis_.selected;
    select(node);
    if (changes) Q_EMIT selected(node);
}

void GraphView::step(QPoint direction, bool pans) {
    if (pans) {
        panBy(-panStep * QPointF(direction));
    } else if (!emphasis_.selected) {
        choose(drawing_.program.root());
    } else if (const auto next = neighbourOf(drawing_, *emphasis_.selected, direction)) {
        choose(next);
    }
}

}  // namespace tailscope::ui
