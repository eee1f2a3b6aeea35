// Mouse and keyboard handling for Plot.

#include <QKeyEvent>
#include <QToolTip>
#include <cmath>
#include <utility>

#include "ui/charts/plot.h"
#include "ui/style/text.h"

namespace tailscope::ui {

void Plot::setCurrent(int mark) {
    if (mark == current_) return;
    current_ = mark;
    viewport()->update();
    if (mark < 0) {
        viewport()->unsetCursor();
        QToolTip::hideText();
        return;
    }
    const PlacedMark at = placed()[mark];
    viewport()->setCursor(at.mark->open ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setAccessibleDescription(at.mark->tooltip);
    const QPointF anchor = at.box.intersected(chart()->plotArea()).center();
    QToolTip::showText(mapToGlobal(anchor.toPoint()), asRichText(at.mark->tooltip), this);
}

void Plot::openCurrent() const {
    const std::vector<PlacedMark> marks = placed();
    if (current_ < 0 || std::cmp_greater_equal(current_, marks.size())) return;
    QToolTip::hideText();
    if (const auto open = marks[current_].mark->open) open();
}

bool Plot::viewportEvent(QEvent* event) {
    if (event->type() == QEvent::Leave) setCurrent(-1);
    // Swallow the event, since the scene would hide the mark's tooltip.
    if (event->type() == QEvent::ToolTip && current_ >= 0) return true;
    return QChartView::viewportEvent(event);
}

void Plot::mousePressEvent(QMouseEvent* event) {
    if (event->button() == Qt::LeftButton && chart()->plotArea().contains(event->position())) {
        drag_ = QRectF(event->position(), QSizeF(0, 0));
    } else {
        QChartView::mousePressEvent(event);
    }
}

void Plot::mouseMoveEvent(QMouseEvent* event) {
    if (drag_) {
        drag_->setBottomRight(event->position());
        viewport()->update();
    } else if (chart()->plotArea().contains(event->position())) {
        setCurrent(markAt(placed(), event->position()));
    } else {
        setCurrent(-1);
        QChartView::mouseMoveEvent(event);
    }
}

void Plot::mouseReleaseEvent(QMouseEvent* event) {
    if (!drag_) {
        QChartView::mouseReleaseEvent(event);
        return;
    }
    constexpr double leastDrag = 12;
    const QRectF area = QRectF(drag_->topLeft(), event->position()).normalized();
    drag_.reset();
    if (area.width() > leastDrag && area.height() > leastDrag) {
        zoomTo(area);
    } else {
        current_ = markAt(placed(), event->position());
        openCurrent();
    }
    viewport()->update();
}

void Plot::wheelEvent(QWheelEvent* event) {
    event->setAccepted(event->modifiers().testFlag(Qt::ControlModifier));
    if (event->isAccepted()) zoomAbout(event->position(), std::pow(1.002, event->angleDelta().y()));
}

void Plot::keyPressEvent(QKeyEvent* event) {
    const int key = event->key();
    const auto count = static_cast<int>(placed().size());
    if (key == Qt::Key_Right && count > 0) {
        setCurrent((current_ + 1) % count);
    } else if (key == Qt::Key_Left && count > 0) {
        setCurrent(current_ <= 0 || current_ >= count ? count - 1 : current_ - 1);
    } else if (key == Qt::Key_Return || key == Qt::Key_Enter) {
        openCurrent();
    } else if (key >= Qt::Key_1 && key <= Qt::Key_9 &&
               std::cmp_less(key - Qt::Key_1, drawn_.size())) {
        toggle(key - Qt::Key_1);
    } else {
        event->ignore();
    }
}

}  // namespace tailscope::ui
