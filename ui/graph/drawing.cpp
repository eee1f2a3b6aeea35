#include "ui/graph/drawing.h"

#include <QFontMetricsF>
#include <algorithm>
#include <cmath>
#include <utility>

#include "core/program/printer.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr double lineHeight = 21;
constexpr double smallHeight = 11;
constexpr double padding = 7;
constexpr double tagInset = 3;
constexpr double margin = 10;
constexpr double widestName = 290;
constexpr double widestLiteral = 170;
constexpr double widestNote = 170;

/// Elides in the middle, so that a string literal keeps both of its quotes.
Caption captionOf(const QString& text, const QFontMetricsF& metrics, double widest = widestNote) {
    if (text.isEmpty()) return {};
    constexpr qsizetype longest = 400;  // Eliding a very long text is slow.
    const QString cut =
        text.size() > longest ? text.left(longest / 2) + text.right(longest / 2) : text;
    const QString shown = metrics.elidedText(cut.simplified(), Qt::ElideMiddle, widest);
    return {shown, {0, 0, std::ceil(metrics.horizontalAdvance(shown)), smallHeight}};
}

std::vector<NodeId> hiddenBelow(const Program& program, NodeId top,
                                const std::vector<bool>& visible) {
    std::vector<NodeId> hidden;
    std::vector<bool> seen = visible;
    for (std::vector<NodeId> open{top}; !open.empty();) {
        const std::vector<Argument> arguments = program.argumentsOf(open.back());
        open.pop_back();
        for (const Argument& argument : arguments) {
            if (seen[argument.node]) continue;
            seen[argument.node] = true;
            hidden.push_back(argument.node);
            open.push_back(argument.node);
        }
    }
    return hidden;
}

/// Lays out the variable, the name and the count of hidden nodes in a line, with the types below.
dag::Size arrangeCaptions(Face& face) {
    double x = 0;
    const auto placeTag = [&x](Caption& tag) {
        tag.place = {x, tagInset, tag.place.width() + 8, lineHeight - 2 * tagInset};
        x = tag.place.right();
    };
    if (!face.variable.text.isEmpty()) {
        x = tagInset;
        placeTag(face.variable);
        x -= tagInset;
    }
    const double width = std::max({face.name.place.width(), face.types.place.width(), 10.0});
    face.name.place = {x + padding, 0, width, lineHeight};
    face.types.place = {x + padding, lineHeight - 3, width, smallHeight};
    x += width + 2 * padding;
    if (!face.fold.text.isEmpty()) {
        x -= tagInset;
        placeTag(face.fold);
        x += tagInset;
    }
    return {x, face.types.text.isEmpty() ? lineHeight : lineHeight + smallHeight};
}

}  // namespace

GraphFonts graphFonts() {
    return {.name = textFont(13), .small = textFont(11), .tag = textFont(11, QFont::Bold)};
}

Drawing::Drawing(Program drawn, const std::vector<bool>& folded, bool showsTypes)
    : program(std::move(drawn)), faces(program.size()) {
    const GraphFonts fonts = graphFonts();
    const QFontMetricsF name(fonts.name);
    const QFontMetricsF small(fonts.small);
    const QFontMetricsF tag(fonts.tag);
    const std::vector<bool> visible = dag::visibleNodes(program, folded);
    const std::vector<std::string> variables = variableNames(program);
    std::vector<dag::NodeExtent> shapes(program.size());
    for (NodeId id = 0; id < program.size(); ++id) {
        if (!visible[id]) continue;
        const Node& node = program.node(id);
        Face& face = faces[id];
        face.name = captionOf(qt(labelOf(node)), name,
                              node.kind == NodeKind::Value ? widestLiteral : widestName);
        face.variable = captionOf(qt(variables[id]), tag);
        if (showsTypes) face.types = captionOf(typesOf(node), small);
        if (folded[id]) {
            face.hidden = hiddenBelow(program, id, visible);
            face.fold = captionOf(QString("%1 hidden").arg(face.hidden.size()), tag);
        }
        shapes[id].size = arrangeCaptions(face);
        const std::vector<Argument> arguments = program.argumentsOf(id);
        for (std::size_t at = 0; at < arguments.size(); ++at) {
            const Caption label = captionOf(qt(labelOf(arguments, at)), small);
            face.edgeLabels.push_back(label.text);
            shapes[id].labels.push_back({label.place.width(), label.place.height()});
        }
    }
    layout = dag::layOut(program, shapes, folded);
}

QRectF Drawing::boxOf(NodeId id) const {
    return shows(id) ? rectOf(*layout.nodes[id]) : QRectF();
}

std::optional<NodeId> Drawing::nodeAt(QPointF point) const {
    for (NodeId id = 0; id < program.size(); ++id) {
        if (boxOf(id).contains(point)) return id;
    }
    return std::nullopt;
}

QRectF Drawing::bounds() const {
    return {-margin, -margin, layout.size.width + 2 * margin, layout.size.height + 2 * margin};
}

QRectF rectOf(const dag::Box& box) {
    return {box.left, box.top, box.width, box.height};
}

QString typesOf(const Node& node) {
    QStringList parts;
    if (!node.typeArguments.empty()) parts << "^(" + qt(node.typeArguments) + ')';
    if (!node.type.empty()) parts << ": " + qt(node.type);
    return parts.join(' ');
}

}  // namespace tailscope::ui
