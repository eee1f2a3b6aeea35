#pragma once

#include <QByteArray>

class QSize;
class QWidget;

namespace tailscope::ui {

/// The window's size on the screen: the user's zoom, and the full screen of a talk.
class Magnifier {
public:
    explicit Magnifier(QWidget& window);

    /// One step in or out for 1 or -1; 0 resets the zoom.
    void zoom(int direction);
    void setPresenting(bool isPresenting);
    /// Call it when the window's size has changed.
    void fitType();

    [[nodiscard]] QByteArray windowedGeometry() const;

private:
    [[nodiscard]] double largestZoom(QSize layout) const;
    void apply();

    QWidget& window_;
    int steps_;
    bool isPresenting_ = false;
    QByteArray windowed_;
};

}  // namespace tailscope::ui
