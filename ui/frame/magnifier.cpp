#include "ui/frame/magnifier.h"

#include <QScreen>
#include <QSettings>
#include <QStyle>
#include <QWidget>
#include <algorithm>

#include "ui/style/theme.h"
#include "ui/style/zoom.h"

namespace tailscope::ui {

namespace {

constexpr double zoomPerStep = 0.125;
constexpr QSize slide(1280, 720);

}  // namespace

Magnifier::Magnifier(QWidget& window) : window_(window), steps_(QSettings().value("zoom").toInt()) {
    apply();
}

double Magnifier::largestZoom(QSize layout) const {
    const QSizeF screen = unzoomedSize(*window_.screen());
    return std::max(1.0,
                    std::min(screen.width() / layout.width(), screen.height() / layout.height()));
}

void Magnifier::zoom(int direction) {
    // Where the screen is too small to scale any further, two more steps enlarge the type alone.
    const int most = static_cast<int>((largestZoom(smallestWindow) - 1) / zoomPerStep) + 2;
    steps_ = direction == 0 ? 0 : std::clamp(steps_ + direction, -2, most);
    QSettings().setValue("zoom", steps_);
    const QSize before = window_.size();
    apply();
    if (window_.isMaximized() || window_.isFullScreen()) return;
    const QRect screen = window_.screen()->availableGeometry().marginsRemoved(
        {0, window_.geometry().top() - window_.y(), 0, 0});
    window_.setGeometry(QStyle::alignedRect(Qt::LeftToRight, Qt::AlignCenter,
                                            before.boundedTo(screen.size()), screen));
}

void Magnifier::setPresenting(bool isPresenting) {
    if (isPresenting) windowed_ = window_.saveGeometry();
    isPresenting_ = isPresenting;
    apply();
    if (isPresenting) {
        window_.showFullScreen();
    } else {
        window_.showNormal();
        window_.restoreGeometry(windowed_);
    }
}

void Magnifier::apply() {
    setZoom(isPresenting_ ? largestZoom(slide)
                          : std::min(1 + zoomPerStep * steps_, largestZoom(smallestWindow)));
    fitType();
}

void Magnifier::fitType() {
    const int beyond = steps_ - static_cast<int>((largestZoom(smallestWindow) - 1) / zoomPerStep);
    const int forTalk = window_.width() >= slide.width() - 2 ? 4 : 1;
    setExtraType(isPresenting_ ? forTalk : std::clamp(beyond, 0, 2));
}

QByteArray Magnifier::windowedGeometry() const {
    return isPresenting_ ? windowed_ : window_.saveGeometry();
}

}  // namespace tailscope::ui
