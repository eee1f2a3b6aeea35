#pragma once

#include <QWidget>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <vector>

#include "core/program/difference.h"
#include "ui/graph/camera.h"
#include "ui/graph/painting.h"

namespace tailscope::ui {

class PictureSaver;

/// Shows a program as a DAG, with panning, zooming and folding.
class GraphView : public QWidget {
    Q_OBJECT

public:
    GraphView();

    /// Shows the program unfolded and fitted to the widget. `matches`, if not empty, colours the
    /// nodes that have mistakes. A graph too large to read whole is centred on its first mistake or
    /// its root, with a minimap.
    void setProgram(Program program, std::vector<NodeMatch> matches = {});

    /// Shows a message instead of a graph.
    void setMessage(const QString& text);

    /// Selects the node, unfolding and scrolling to reveal it. Does not emit `selected`.
    void select(std::optional<NodeId> node);
    [[nodiscard]] std::optional<NodeId> selection() const;

    void setShowsTypes(bool shown);

    /// Highlights the nodes whose label contains the text, ignoring case, and returns them, root
    /// first. The search also applies to programs that are set later.
    std::vector<NodeId> search(const QString& text);

    /// Zooms to show the whole graph, even if that makes it unreadable.
    void fit();
    void zoomBy(double factor);

    /// Asks for a file, and writes SVG, PNG or DOT.
    void exportWithDialog();

    /// The node's rectangle in widget coordinates. Empty if it is hidden by a fold.
    [[nodiscard]] QRectF placeOf(NodeId node) const;

    [[nodiscard]] QSize sizeHint() const override { return {450, 450}; }

Q_SIGNALS:
    /// Emitted only when the user changes the selection.
    void selected(std::optional<tailscope::NodeId> node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
    void changeEvent(QEvent* event) override;
    void resizeEvent(QResizeEvent* event) override;
    void mousePressEvent(QMouseEvent* event) override;
    void mouseMoveEvent(QMouseEvent* event) override;
    void mouseReleaseEvent(QMouseEvent* event) override;
    void mouseDoubleClickEvent(QMouseEvent* event) override;
    void wheelEvent(QWheelEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;
    void contextMenuEvent(QContextMenuEvent* event) override;

private:
    /// What the camera does when the widget or the drawing changes size.
    enum class Framing : std::uint8_t { Readable, Whole, Manual };
    enum class Drag : std::uint8_t { None, Pressed, Panning, OnMap };

    void redraw();
    void reframe();
    void zoomAt(double factor, QPointF anchor);
    void panBy(QPointF pixels);
    void toggleFold(NodeId node);
    void unfoldAll();
    void unfoldAbove(NodeId node);
    [[nodiscard]] bool canFold(NodeId node) const;
    [[nodiscard]] QPointF pointOfInterest() const;
    [[nodiscard]] QStringList describe(NodeId node) const;
    void announce();

    /// Maps the drawing to the minimap. Absent while the whole graph is visible.
    [[nodiscard]] std::optional<QTransform> mapTransform() const;
    void paintMap(QPainter& painter, const QTransform& transform) const;

    // In graph_input.cpp.
    [[nodiscard]] bool isOnMap(QPointF point) const;
    [[nodiscard]] std::optional<NodeId> nodeAt(QPointF point) const;
    void choose(std::optional<NodeId> node);
    void step(QPoint direction, bool pans);

    // In graph_export.cpp.
    void exportAs(const QString& format);
    void save(const std::filesystem::path& path);

    Drawing drawing_;
    Emphasis emphasis_;
    std::vector<bool> folded_;
    bool showsTypes_ = true;
    QString message_;
    QString searchText_;
    Camera camera_;
    Framing framing_ = Framing::Readable;
    Drag drag_ = Drag::None;
    QPointF dragged_;  ///< The pointer's last position in a drag.
    PictureSaver* saving_ = nullptr;
};

}  // namespace tailscope::ui
