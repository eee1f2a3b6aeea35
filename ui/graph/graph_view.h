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

/// A program's DAG, which pans, zooms and folds.
class GraphView : public QWidget {
    Q_OBJECT

public:
    explicit GraphView(QWidget* parent = nullptr);

    /// Unfolds and fits it. `matches` is empty, or colours each node by its mistake. One that would
    /// be too small to read opens on its first mistake or its root, with a map of the whole.
    void setProgram(Program program, std::vector<NodeMatch> matches = {});

    /// Shows this in place of a graph.
    void setMessage(const QString& text);

    /// Unfolds what hides the node and brings it into sight, without `selected`.
    void select(std::optional<NodeId> node);
    [[nodiscard]] std::optional<NodeId> selection() const;

    void setShowsTypes(bool shown);

    /// Marks the nodes whose label has the text, in any case, and returns them, root first. Later
    /// programs are marked too.
    std::vector<NodeId> search(const QString& text);

    /// Shows all of it, however small.
    void fit();
    void zoomBy(double factor);

    /// Asks for a file, and writes SVG, PNG or DOT.
    void exportWithDialog();

    /// In the widget; empty for a node that is folded away.
    [[nodiscard]] QRectF placeOf(NodeId node) const;

    [[nodiscard]] QSize sizeHint() const override { return {450, 450}; }

Q_SIGNALS:
    /// By the user.
    void selected(std::optional<tailscope::NodeId> node);

protected:
    bool event(QEvent* event) override;
    void paintEvent(QPaintEvent* event) override;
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

    /// From the drawing to the map in the corner; absent while all is in sight.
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
    QString sought_;
    Camera camera_;
    Framing framing_ = Framing::Readable;
    Drag drag_ = Drag::None;
    QPointF dragged_;  ///< Where the pointer last was.
    PictureSaver* saving_ = nullptr;
};

}  // namespace tailscope::ui
