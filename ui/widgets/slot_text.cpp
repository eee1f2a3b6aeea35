#include "ui/widgets/slot_text.h"

#include <QFontMetricsF>
#include <QPainter>
#include <algorithm>

#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

struct Piece {
    QString text;
    Span span;
    const Slot* slot = nullptr;
};

std::vector<Piece> cutAtSlots(std::string_view text, const std::vector<Slot>& slots) {
    std::vector<Piece> pieces;
    const auto add = [&](Span span, const Slot* slot) {
        pieces.push_back({qt(span.of(text)), span, slot});
    };
    std::size_t done = 0;
    for (const Slot& slot : slots) {
        if (slot.span.begin < done || slot.span.end > text.size()) continue;
        add({done, slot.span.begin}, nullptr);
        add(slot.span, &slot);
        done = slot.span.end;
    }
    add({done, text.size()}, nullptr);
    return pieces;
}

/// Paints the highlights that fall within `piece`, whose text is drawn in `room`. They are also
/// underlined, so that they stay visible on a slot's tint.
void paintHighlights(QPainter& painter, const QRectF& room, std::string_view text,
                     const Piece& piece, const std::vector<Span>& highlights) {
    const QFontMetricsF metrics(painter.font());
    const auto placeOf = [&](std::size_t offset) {
        const Span before{piece.span.begin, std::clamp(offset, piece.span.begin, piece.span.end)};
        const double width = metrics.horizontalAdvance(qt(before.of(text)).replace('\n', ' '));
        return room.left() + std::min(width, room.width());
    };
    for (const Span& highlight : highlights) {
        const double left = placeOf(highlight.begin);
        if (left >= room.right()) break;
        const double right = placeOf(highlight.end);
        if (right <= left) continue;
        const QRectF box(left - 1, room.center().y() - metrics.height() / 2 - 1, right - left + 2,
                         metrics.height() + 2);
        painter.fillRect(box, QColor(255, 200, 0, currentTheme() == Theme::Dark ? 70 : 110));
        painter.fillRect(box.adjusted(0, box.height() - 1, 0, 1), colours().warning);
    }
}

}  // namespace

void paintSlotText(QPainter& painter, const QRectF& rect, std::string_view text,
                   const std::vector<Slot>& slots, const std::vector<Span>& highlights) {
    constexpr double inset = 5;
    constexpr int flags = Qt::AlignVCenter | Qt::TextSingleLine | Qt::TextDontClip;
    // In characters. No screen shows more, and measuring the rest would be slow.
    constexpr int longest = 600;
    const QFont font = painter.font();
    const QFont small = textFont(11, QFont::Medium);
    const QFontMetricsF metrics(font);
    const QColor ink = painter.pen().color();
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    QRectF room = rect;
    for (const Piece& piece : cutAtSlots(text, slots)) {
        const QString whole = piece.text.left(longest).replace('\n', ' ');
        const double margin = piece.slot != nullptr ? inset : 0;
        const QString shown = metrics.elidedText(whole, Qt::ElideRight, room.width() - 2 * margin);
        const double textWidth = metrics.horizontalAdvance(shown);
        double width = textWidth + 2 * margin;
        if (piece.slot != nullptr && !shown.isEmpty()) {
            const QFontMetricsF smallMetrics(small);
            const QString name = smallMetrics.elidedText(qt(piece.slot->label), Qt::ElideRight,
                                                         room.width() - width - inset);
            if (!name.isEmpty()) width += smallMetrics.horizontalAdvance(name) + inset;
            const double height = metrics.height() + 6;
            painter.setPen(Qt::NoPen);
            painter.setBrush(
                tint(colourOfLabel(piece.slot->label), currentTheme() == Theme::Dark ? 0.36 : 0.2));
            painter.drawRoundedRect(
                QRectF(room.left(), room.center().y() - height / 2, width, height), 5, 5);
            painter.setFont(small);
            painter.setPen(tint(colours().text, 0.72));
            painter.drawText(room.adjusted(textWidth + 2 * inset, 2, 0, 0), flags, name);
        }
        painter.setFont(font);
        paintHighlights(painter, {room.left() + margin, room.top(), textWidth, room.height()}, text,
                        piece, highlights);
        painter.setPen(ink);
        painter.drawText(room.adjusted(margin, 0, 0, 0), flags, shown);
        room.setLeft(room.left() + width);
        if (shown != whole) break;
    }
    painter.restore();
}

QString markedText(std::string_view text, const std::vector<Slot>& slots) {
    QString marked;
    for (const Piece& piece : cutAtSlots(text, slots)) {
        marked += piece.slot == nullptr
                      ? piece.text
                      : QString("[%1](%2)").arg(piece.text, qt(piece.slot->label));
    }
    return marked;
}

}  // namespace tailscope::ui
