#pragma once

#include <QFont>
#include <QRectF>
#include <QString>
#include <optional>
#include <vector>

#include "core/program/difference.h"
#include "core/program/layout.h"

namespace tailscope::ui {

/// A line of text and its place, relative to its node.
struct Caption {
    QString text;
    QRectF place;
};

/// What is written on one node. Any caption but the name may be empty.
struct Face {
    Caption variable;
    Caption name;
    Caption types;
    Caption fold;
    std::vector<QString> edgeLabels;
    std::vector<NodeId> hidden;  ///< What is out of sight below it, if it is folded.
};

struct GraphFonts {
    QFont name;
    QFont small;
    QFont tag;
};

GraphFonts graphFonts();

/// A program, measured and laid out.
struct Drawing {
    Drawing() = default;
    Drawing(Program drawn, const std::vector<bool>& folded, bool showsTypes);

    [[nodiscard]] bool shows(NodeId id) const { return layout.nodes[id].has_value(); }
    [[nodiscard]] QRectF boxOf(NodeId id) const;
    [[nodiscard]] std::optional<NodeId> nodeAt(QPointF point) const;

    /// With a margin for the marks around nodes.
    [[nodiscard]] QRectF bounds() const;

    Program program;
    std::vector<Face> faces;  ///< By node.
    dag::Layout layout;
};

QRectF rectOf(const dag::Box& box);

/// "^(Event) : Date", or as much of it as the node has.
QString typesOf(const Node& node);

}  // namespace tailscope::ui
