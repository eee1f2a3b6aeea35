#pragma once

#include <QFont>
#include <QRectF>
#include <QString>
#include <optional>
#include <vector>

#include "core/program/difference.h"
#include "core/program/layout.h"

namespace tailscope::ui {

/// A line of text and its rectangle, relative to its node.
struct Caption {
    QString text;
    QRectF place;
};

/// The captions of one node. All but the name may be empty.
struct Face {
    Caption variable;
    Caption name;
    Caption types;
    Caption fold;
    std::vector<QString> edgeLabels;
    std::vector<NodeId> hidden;  ///< The descendants that are hidden, if the node is folded.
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

    /// Includes a margin for the badges and outlines around nodes.
    [[nodiscard]] QRectF bounds() const;

    Program program;
    std::vector<Face> faces;  ///< Indexed by node id.
    dag::Layout layout;
};

QRectF rectOf(const dag::Box& box);

/// "^(Event) : Date": the node's type arguments and type, either of which may be missing.
QString typesOf(const Node& node);

}  // namespace tailscope::ui
