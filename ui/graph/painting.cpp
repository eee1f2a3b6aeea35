#include "ui/graph/painting.h"

#include <QPainter>
#include <QPainterPath>
#include <algorithm>

#include "ui/graph/program_colours.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr double corner = 6;

QPainterPath pathOf(const dag::Edge& edge) {
    QPainterPath path({edge.route[0].x, edge.route[0].y});
    for (std::size_t at = 1; at < edge.route.size(); ++at) {
        const dag::Point from = edge.route[at - 1];
        const dag::Point to = edge.route[at];
        const double halfway = (from.y + to.y) / 2;
        path.cubicTo(from.x, halfway, to.x, halfway, to.x, to.y);
    }
    return path;
}

void write(QPainter& painter, const Caption& caption, const QFont& font, const QColor& ink) {
    if (caption.text.isEmpty()) return;
    painter.setFont(font);
    painter.setPen(ink);
    painter.drawText(caption.place, Qt::AlignCenter | Qt::TextDontClip, caption.text);
}

void fillRounded(QPainter& painter, const QRectF& box, double radius, const QColor& fill) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(fill);
    painter.drawRoundedRect(box, radius, radius);
}

class GraphPainter {
public:
    GraphPainter(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis)
        : painter_(painter), drawing_(drawing), emphasis_(emphasis) {}

    void paintEdge(const dag::Edge& edge) {
        const bool isSelected = emphasis_.selected == edge.from || emphasis_.selected == edge.to;
        const bool isShared = drawing_.program.usesOf(edge.to) > 1;
        const QColor plain = isSelected ? colours().text : tint(colours().muted, 0.75);
        const QColor ink = isShared ? colourOf(TokenRole::Variable) : plain;
        const double width = (isShared ? 1.5 : 1.1) + (isSelected ? 0.6 : 0);
        painter_.strokePath(pathOf(edge), QPen(ink, width, Qt::SolidLine, Qt::FlatCap));
        const Caption label{drawing_.faces[edge.from].edgeLabels[edge.position],
                            rectOf(edge.label)};
        write(painter_, label, fonts_.small, colourOf(TokenRole::ArgumentName));
    }

    void paintNode(NodeId id) {
        const Face& face = drawing_.faces[id];
        const QRectF box = drawing_.boxOf(id);
        const bool isValue = drawing_.program.node(id).kind == NodeKind::Value;
        painter_.save();
        painter_.translate(box.topLeft());
        paintBody(id, {{0, 0}, box.size()}, isValue);
        if (isFound(id)) {
            fillRounded(painter_, face.name.place.adjusted(-2, 3, 2, -3), 2, colourOfFound());
        }
        const bool isPlain = !isValue || isFound(id) || mistakeOf(id);
        write(painter_, face.name, fonts_.name,
              colourOf(isPlain ? TokenRole::Function : TokenRole::Literal));
        write(painter_, face.types, fonts_.small, colourOf(TokenRole::Type));
        paintTag(face.variable, 4, colourOf(TokenRole::Variable));
        paintTag(face.fold, 4, inkOfFold(face));
        if (const auto mistake = mistakeOf(id)) {
            paintTag({signOf(*mistake), {-7, -5, 13, 13}}, 6.5, colourOf(*mistake));
        }
        painter_.restore();
    }

private:
    [[nodiscard]] std::optional<MistakeKind> mistakeOf(NodeId id) const {
        return emphasis_.matches[id].mistake;
    }

    /// A folded node also counts as found if it hides a match.
    [[nodiscard]] bool isFound(NodeId id) const {
        const auto found = [this](NodeId each) -> bool { return emphasis_.found[each]; };
        return found(id) || std::ranges::any_of(drawing_.faces[id].hidden, found);
    }

    [[nodiscard]] QColor inkOfFold(const Face& face) const {
        for (const NodeId id : face.hidden) {
            if (const auto mistake = mistakeOf(id)) return colourOf(*mistake);
        }
        return colours().muted;
    }

    /// A function has round corners, and a literal square ones.
    void paintBody(NodeId id, const QRectF& box, bool isValue) {
        const double radius = isValue ? 0 : corner;
        const QColor literal = colourOf(TokenRole::Literal);
        QPen pen(isValue ? tint(literal, 0.6) : tint(colours().muted, 0.5), 1);
        QColor fill = isValue ? tint(literal, 0.07) : colours().hover;
        if (!drawing_.faces[id].variable.text.isEmpty()) {
            pen = QPen(colourOf(TokenRole::Variable), 1.5);
        }
        if (const auto mistake = mistakeOf(id)) {
            pen = QPen(colourOf(*mistake), 1.8);
            fill = tint(pen.color(), 0.17);
        }
        if (emphasis_.selected == id) {
            painter_.setPen(QPen(colours().text, 2));
            painter_.setBrush(colours().surface);
            painter_.drawRoundedRect(box.adjusted(-3, -3, 3, 3), radius + 3, radius + 3);
        }
        painter_.setPen(pen);
        painter_.setBrush(fill);
        painter_.drawRoundedRect(box, radius, radius);
    }

    void paintTag(const Caption& tag, double radius, const QColor& fill) {
        if (tag.text.isEmpty()) return;
        fillRounded(painter_, tag.place, radius, fill);
        write(painter_, tag, fonts_.tag, colours().surface);
    }

    QPainter& painter_;
    const Drawing& drawing_;
    const Emphasis& emphasis_;
    const GraphFonts fonts_ = graphFonts();
};

}  // namespace

void paintGraph(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis,
                const QRectF& area) {
    painter.setRenderHint(QPainter::Antialiasing);
    const QRectF near = area.adjusted(-100, -10, 100, 10);
    GraphPainter graph(painter, drawing, emphasis);
    for (const dag::Edge& edge : drawing.layout.edges) {
        if (pathOf(edge).controlPointRect().adjusted(-1, 0, 1, 0).intersects(near)) {
            graph.paintEdge(edge);
        }
    }
    for (NodeId id = 0; id < drawing.program.size(); ++id) {
        if (drawing.boxOf(id).intersects(near)) graph.paintNode(id);
    }
}

void paintOverview(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis) {
    painter.setRenderHint(QPainter::Antialiasing);
    const QColor plain = tint(colours().muted, 0.6);
    painter.setPen(QPen(tint(colours().muted, 0.35), 0));
    for (const dag::Edge& edge : drawing.layout.edges) {
        painter.drawLine(drawing.boxOf(edge.from).center(), drawing.boxOf(edge.to).center());
    }
    for (NodeId id = 0; id < drawing.program.size(); ++id) {
        if (!drawing.shows(id)) continue;
        QColor ink = drawing.program.isShared(id) ? colourOf(TokenRole::Variable) : plain;
        if (const auto mistake = emphasis.matches[id].mistake) ink = colourOf(*mistake);
        if (emphasis.found[id] || emphasis.selected == id) ink = colours().text;
        painter.fillRect(drawing.boxOf(id), ink);
    }
}

}  // namespace tailscope::ui
