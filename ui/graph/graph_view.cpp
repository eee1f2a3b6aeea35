#include "ui/graph/graph_view.h"

#include <QPainter>
#include <algorithm>
#include <utility>

#include "core/program/printer.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr double mapMargin = 6;

/// Below this scale, text is unreadable and slow to draw.
constexpr double leastScaleForText = 0.15;

}  // namespace

GraphView::GraphView() {
    setAccessibleName("Program graph");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    setMinimumSize(160, 120);
    setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Expanding);
}

void GraphView::setProgram(Program program, std::vector<NodeMatch> matches) {
    message_ = program.empty() ? "The program is empty." : "";
    matches.resize(program.size());
    emphasis_.matches = std::move(matches);
    emphasis_.selected.reset();
    folded_.assign(program.size(), false);
    drawing_.program = std::move(program);
    framing_ = Framing::Readable;
    search(searchText_);
    redraw();
}

void GraphView::setMessage(const QString& text) {
    setProgram({});
    message_ = text;
    announce();
}

void GraphView::select(std::optional<NodeId> node) {
    if (node && *node >= drawing_.program.size()) node.reset();
    emphasis_.selected = node;
    if (node) {
        if (!drawing_.shows(*node)) unfoldAbove(*node);
        camera_.ensureVisible(drawing_.boxOf(*node));
    }
    announce();
    update();
}

std::optional<NodeId> GraphView::selection() const {
    return emphasis_.selected;
}

void GraphView::setShowsTypes(bool shown) {
    if (std::exchange(showsTypes_, shown) != shown) redraw();
}

std::vector<NodeId> GraphView::search(const QString& text) {
    searchText_ = text;
    const Program& program = drawing_.program;
    emphasis_.found.assign(program.size(), false);
    update();
    if (text.isEmpty() || program.empty()) return {};
    std::vector<NodeId> found;
    std::vector<bool> seen(program.size());
    for (std::vector<NodeId> open{program.root()}; !open.empty();) {
        const NodeId id = open.back();
        open.pop_back();
        if (seen[id]) continue;
        seen[id] = true;
        emphasis_.found[id] = qt(labelOf(program.node(id))).contains(text, Qt::CaseInsensitive);
        if (emphasis_.found[id]) found.push_back(id);
        const std::vector<Argument> arguments = program.argumentsOf(id);
        for (std::size_t at = arguments.size(); at-- > 0;) open.push_back(arguments[at].node);
    }
    return found;
}

void GraphView::fit() {
    framing_ = Framing::Whole;
    reframe();
}

void GraphView::zoomBy(double factor) {
    const QRectF place = emphasis_.selected ? placeOf(*emphasis_.selected) : QRectF();
    zoomAt(factor, place.intersects(rect()) ? place.center() : QRectF(rect()).center());
}

QRectF GraphView::placeOf(NodeId node) const {
    return drawing_.shows(node) ? camera_.transform().mapRect(drawing_.boxOf(node)) : QRectF();
}

void GraphView::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.fillRect(rect(), colours().surface);
    if (drawing_.program.empty()) {
        painter.setPen(colours().muted);
        painter.drawText(rect().adjusted(16, 8, -16, -8), Qt::AlignCenter | Qt::TextWordWrap,
                         message_);
    } else {
        painter.setTransform(camera_.transform());
        painter.setClipRect(camera_.visibleRect());
        camera_.scale() < leastScaleForText
            ? paintOverview(painter, drawing_, emphasis_)
            : paintGraph(painter, drawing_, emphasis_, camera_.visibleRect());
        painter.setClipping(false);
        if (const auto transform = mapTransform()) paintMap(painter, *transform);
    }
    if (!hasFocus()) return;
    painter.resetTransform();
    painter.setPen(colours().accent);
    painter.setBrush(Qt::NoBrush);
    painter.drawRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5));
}

void GraphView::changeEvent(QEvent* event) {
    QWidget::changeEvent(event);
    if (event->type() == QEvent::StyleChange && !drawing_.program.empty()) redraw();
}

void GraphView::resizeEvent(QResizeEvent* /*event*/) {
    reframe();
}

void GraphView::redraw() {
    drawing_ = Drawing(drawing_.program, folded_, showsTypes_);
    reframe();
    announce();
}

void GraphView::reframe() {
    camera_.frame(drawing_.bounds(), size());
    if (framing_ != Framing::Manual) {
        camera_.fit(framing_ == Framing::Whole ? 0 : Camera::readableScale, pointOfInterest());
    }
    update();
}

void GraphView::zoomAt(double factor, QPointF anchor) {
    framing_ = Framing::Manual;
    camera_.zoom(factor, anchor);
    update();
}

void GraphView::panBy(QPointF pixels) {
    if (!camera_.showsAll()) framing_ = Framing::Manual;
    camera_.pan(pixels);
    update();
}

void GraphView::toggleFold(NodeId node) {
    if (!canFold(node)) return;
    const QPointF before = placeOf(node).center();
    folded_[node].flip();
    redraw();
    if (framing_ == Framing::Manual) camera_.pan(before - placeOf(node).center());
}

void GraphView::unfoldAll() {
    folded_.assign(folded_.size(), false);
    redraw();
}

void GraphView::unfoldAbove(NodeId node) {
    std::vector<bool> leadsThere(folded_.size());
    leadsThere[node] = true;
    for (NodeId id = node + 1; id < folded_.size(); ++id) {
        leadsThere[id] = std::ranges::any_of(
            drawing_.program.argumentsOf(id),
            [&leadsThere](const Argument& argument) -> bool { return leadsThere[argument.node]; });
        if (leadsThere[id]) folded_[id] = false;
    }
    redraw();
}

bool GraphView::canFold(NodeId node) const {
    return !drawing_.faces[node].edgeLabels.empty();
}

QPointF GraphView::pointOfInterest() const {
    if (drawing_.program.empty()) return {};
    if (emphasis_.selected) return drawing_.boxOf(*emphasis_.selected).center();
    std::optional<QPointF> highest;
    for (NodeId id = 0; id < drawing_.program.size(); ++id) {
        if (!drawing_.shows(id) || !emphasis_.matches[id].mistake) continue;
        const QPointF point = drawing_.boxOf(id).center();
        if (!highest || point.y() < highest->y()) highest = point;
    }
    return highest.value_or(drawing_.boxOf(drawing_.program.root()).center());
}

QStringList GraphView::describe(NodeId node) const {
    constexpr qsizetype longest = 600;
    const Program& program = drawing_.program;
    QStringList lines{qt(labelOf(program.node(node))), typesOf(program.node(node))};
    for (QString& line : lines) {
        if (line.size() > longest) line = line.left(longest) + "…";
    }
    if (program.isShared(node)) {
        lines << QString("Shared as %1, and used %2 times")
                     .arg(qt(variableNames(program)[node]))
                     .arg(program.usesOf(node));
    }
    if (const auto mistake = emphasis_.matches[node].mistake) {
        lines << capitalised(qt(nameOf(*mistake)));
    }
    if (folded_[node]) lines << "Folded, with " + drawing_.faces[node].fold.text;
    lines.removeAll(QString());
    return lines;
}

void GraphView::announce() {
    if (emphasis_.selected) {
        setAccessibleDescription(describe(*emphasis_.selected).join(". "));
    } else if (drawing_.program.empty()) {
        setAccessibleDescription(message_);
    } else {
        setAccessibleDescription("The arrow keys go from node to node, and Space folds one.");
    }
}

std::optional<QTransform> GraphView::mapTransform() const {
    if (drawing_.program.empty() || camera_.showsAll()) return std::nullopt;
    const QRectF whole = drawing_.bounds();
    const QSizeF size =
        whole.size()
            .scaled(Camera::mapStrip - 2 * mapMargin, height() / 2.0, Qt::KeepAspectRatio)
            .expandedTo({24, 24});
    return QTransform::fromTranslate(width() - mapMargin - size.width(), mapMargin)
        .scale(size.width() / whole.width(), size.height() / whole.height())
        .translate(-whole.left(), -whole.top());
}

void GraphView::paintMap(QPainter& painter, const QTransform& transform) const {
    const QRectF whole = drawing_.bounds();
    const QRectF visible = camera_.visibleRect().intersected(whole);
    painter.setTransform(transform);
    painter.setPen(QPen(colours().strongLine, 0));
    painter.setBrush(colours().window);
    painter.drawRect(whole);
    painter.setPen(QPen(colours().accent, 0));
    painter.setBrush(colours().surface);
    painter.drawRect(visible);
    paintOverview(painter, drawing_, emphasis_);
}

}  // namespace tailscope::ui
