#pragma once

#include <QRectF>
#include <optional>
#include <vector>

#include "ui/graph/drawing.h"

class QPainter;

namespace tailscope::ui {

/// What is pointed out in a drawing. The lists are by node.
struct Emphasis {
    std::vector<NodeMatch> matches;
    std::vector<bool> found;
    std::optional<NodeId> selected;
};

/// Leaves out what is far from `area`, which is in the drawing's coordinates.
void paintGraph(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis,
                const QRectF& area);

/// Each node as a plain block, for a scale too small for text.
void paintOverview(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis);

}  // namespace tailscope::ui
