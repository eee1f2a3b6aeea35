#include "ui/style/zoom.h"

#include <QApplication>
#include <QScreen>
#include <QWindow>

#include <private/qhighdpiscaling_p.h>
#include <qpa/qplatformwindow.h>
#include <qpa/qwindowsysteminterface.h>

namespace tailscope::ui {

namespace {

double zoomOf(const QScreen& screen) {
    const QVariant zoom = screen.property("zoom");
    return zoom.isValid() ? zoom.toDouble() : 1;
}

}  // namespace

QSize unzoomedSize(const QScreen& screen) {
    return screen.size() * zoomOf(screen);
}

void setZoom(double factor) {
    // Larger fonts alone would outgrow rows, icons and charts. Qt scales them all together, but its
    // public interface sets that scale only at start-up.
    for (QScreen* screen : QApplication::screens()) {
        if (qFuzzyCompare(zoomOf(*screen), factor)) continue;
        screen->setProperty("zoom", factor);
        QHighDpiScaling::setScreenFactor(screen, factor);
        for (QWindow* window : QApplication::topLevelWindows()) {
            if (window->screen() != screen || window->handle() == nullptr) continue;
            using System = QWindowSystemInterface;
            System::handleWindowDevicePixelRatioChanged<System::SynchronousDelivery>(window);
            System::handleGeometryChange<System::SynchronousDelivery>(window,
                                                                      window->handle()->geometry());
        }
    }
}

}  // namespace tailscope::ui
