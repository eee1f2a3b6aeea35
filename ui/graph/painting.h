#pragma once

#include <QRectF>
#include <optional>
#include <vector>

#include "ui/graph/drawing.h"

class QPainter;

namespace tailscope::ui {

/// The nodes to highlight in a drawing. The vectors are indexed by node id.
struct Emphasis {
    std::vector<NodeMatch> matches;
    std::vector<bool> found;
    std::optional<NodeId> selected;
};

/// Paints only what is in or near `area`, which is in drawing coordinates.
void paintGraph(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis,
                const QRectF& area);

/// Paints each node as a plain block, for scales too small for text.
void paintOverview(QPainter& painter, const Drawing& drawing, const Emphasis& emphasis);

}  // namespace tailscope::ui
