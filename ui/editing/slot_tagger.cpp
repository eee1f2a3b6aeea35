#include "ui/editing/slot_tagger.h"

#include <QKeyEvent>
#include <QPainter>
#include <algorithm>
#include <limits>

#include "core/text/words.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

namespace {

constexpr int taggerLine = 36;
constexpr int taggerMargin = 8;
constexpr int mostTaggerLines = 5;

bool touches(Span one, Span other) {
    return one.begin < other.end && other.begin < one.end;
}

}  // namespace

SlotTagger::SlotTagger(std::function<void()> onChanged) : onChanged_(std::move(onChanged)) {
    setAccessibleName("Words to tag");
    setFocusPolicy(Qt::StrongFocus);
    setMouseTracking(true);
    arrange();
}

void SlotTagger::present(std::string text, std::vector<Slot> slots) {
    text_ = std::move(text);
    slots_ = std::move(slots);
    tokens_ = splitTokens(text_);
    arrange();
    select(0, 0);
}

void SlotTagger::arrange() {
    layout_ = std::make_unique<SlotLayout>(
        text_, slots_, textFont(18), QSizeF(std::max(200, width() - 2 * taggerMargin), taggerLine),
        mostTaggerLines);
    setFixedHeight(std::max(1, layout_->lines()) * taggerLine);
    update();
}

Span SlotTagger::selection() const {
    if (tokens_.empty()) return {};
    return {tokens_[std::min(anchor_, cursor_)].begin, tokens_[std::max(anchor_, cursor_)].end};
}

void SlotTagger::select(std::size_t anchor, std::size_t cursor) {
    anchor_ = anchor;
    cursor_ = cursor;
    setAccessibleDescription(qt(selection().of(text_)) +
                             " is selected in: " + markedText(text_, slots_));
    update();
}

void SlotTagger::tag(const std::string& type) {
    const Span span = selection();
    if (span.begin == span.end) return;
    // A slot that only changes its edges keeps the fields that its file gave it.
    Slot made{type, span};
    for (const Slot& slot : slots_) {
        if (slot.label == type && touches(slot.span, span)) made.extra = slot.extra;
    }
    std::erase_if(slots_, [span](const Slot& slot) { return touches(slot.span, span); });
    if (!type.empty()) slots_.push_back(std::move(made));
    sortSlots(slots_);
    arrange();
    select(anchor_, cursor_);
    onChanged_();
}

QRectF SlotTagger::placeOf(Span span) const {
    const std::vector<QRectF> boxes = layout_->boxesOf(span);
    return boxes.empty() ? QRectF() : boxes.front().translated(taggerMargin, 0);
}

std::size_t SlotTagger::tokenAt(QPointF point) const {
    std::size_t nearest = 0;
    double least = std::numeric_limits<double>::max();
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
        const QRectF box = placeOf(tokens_[at]);
        if (box.isNull()) break;
        const double distance =
            std::max({0.0, box.left() - point.x(), point.x() - box.right()}) +
            1000 * std::abs(std::round((box.center().y() - point.y()) / taggerLine));
        if (distance < least) std::tie(least, nearest) = std::pair(distance, at);
    }
    return nearest;
}

std::optional<SlotTagger::Grip> SlotTagger::gripAt(QPointF point) const {
    constexpr double reach = 5;
    for (const Slot& slot : slots_) {
        const std::vector<QRectF> boxes = layout_->boxesOf(slot);
        const auto isIn = [&slot](Span token) { return touches(token, slot.span); };
        const auto first = std::ranges::find_if(tokens_, isIn);
        if (boxes.empty() || first == tokens_.end()) continue;
        const auto last = std::ranges::find_if_not(first, tokens_.end(), isIn) - 1;
        for (const bool atEnd : {false, true}) {
            const QRectF box = (atEnd ? boxes.back() : boxes.front()).translated(taggerMargin, 0);
            const double edge = atEnd != layout_->isRightToLeft() ? box.right() : box.left();
            if (QRectF(edge - reach, box.top(), 2 * reach, box.height()).contains(point))
                return Grip{slot,
                            static_cast<std::size_t>((atEnd ? first : last) - tokens_.begin()),
                            point};
        }
    }
    return {};
}

void SlotTagger::paintEvent(QPaintEvent* /*event*/) {
    QPainter painter(this);
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(hasFocus() ? colours().accent : colours().line);
    painter.setBrush(colours().surface);
    painter.drawRoundedRect(QRectF(rect()).adjusted(0.5, 0.5, -0.5, -0.5), 7, 7);
    painter.translate(taggerMargin, 0);
    painter.setPen(colours().text);
    layout_->paint(painter);
    QColor fill = colours().accent;
    fill.setAlphaF(0.14F);
    painter.setPen(
        QPen(colours().accent, hasFocus() ? 1.5 : 1, hasFocus() ? Qt::SolidLine : Qt::DotLine));
    painter.setBrush(hasFocus() ? fill : Qt::transparent);
    for (const QRectF& box : layout_->boxesOf(selection()))
        painter.drawRoundedRect(box.adjusted(-2, 0, 2, 0), 4, 4);
}

void SlotTagger::resizeEvent(QResizeEvent* /*event*/) {
    arrange();
}

void SlotTagger::mousePressEvent(QMouseEvent* event) {
    grip_ = gripAt(event->position());
    const std::size_t token = tokenAt(event->position());
    const bool extends = event->modifiers().testFlag(Qt::ShiftModifier);
    select(grip_ ? grip_->anchor : (extends ? anchor_ : token), token);
}

void SlotTagger::mouseMoveEvent(QMouseEvent* event) {
    if (event->buttons().testFlag(Qt::LeftButton)) {
        select(anchor_, tokenAt(event->position()));
    } else {
        setCursor(gripAt(event->position()) ? Qt::SizeHorCursor : Qt::IBeamCursor);
    }
}

void SlotTagger::mouseReleaseEvent(QMouseEvent* event) {
    const std::optional<Grip> grip = std::exchange(grip_, {});
    // A click on an edge that goes nowhere changes nothing.
    if (grip && QLineF(grip->start, event->position()).length() > 3) tag(grip->slot.label);
}

void SlotTagger::keyPressEvent(QKeyEvent* event) {
    const std::size_t last = std::max<std::size_t>(1, tokens_.size()) - 1;
    std::size_t cursor = 0;
    switch (event->key()) {
        case Qt::Key_Left:
        case Qt::Key_Right:
            cursor = (event->key() == Qt::Key_Right) != layout_->isRightToLeft()
                         ? std::min(cursor_ + 1, last)
                         : std::max<std::size_t>(cursor_, 1) - 1;
            break;
        case Qt::Key_Home: break;
        case Qt::Key_End: cursor = last; break;
        case Qt::Key_Delete:
        case Qt::Key_Backspace: tag({}); return;
        default: event->ignore(); return;
    }
    select(event->modifiers().testFlag(Qt::ShiftModifier) ? anchor_ : cursor, cursor);
}

}  // namespace tailscope::ui
