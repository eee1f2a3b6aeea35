#pragma once

#include <QSize>

class QScreen;

namespace tailscope::ui {

/// The smallest window that every page fits, in the units of its layout.
inline constexpr QSize smallestWindow(960, 700);

/// The screen's size in the units of a layout that is not zoomed.
QSize unzoomedSize(const QScreen& screen);

/// Scales all that the application draws, on top of the desktop's own scale.
void setZoom(double factor);

}  // namespace tailscope::ui
