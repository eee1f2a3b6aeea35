#include "ui/widgets/slot_text.h"

#include <QGlyphRun>
#include <QPainter>
#include <QRegularExpression>
#include <algorithm>

#include "core/text/unicode.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

namespace {

constexpr double ellipsisWidth = 16;

/// The whole text in order, as slots and, with no label, what lies between them.
std::vector<Slot> cutAtSlots(std::string_view text, const std::vector<Slot>& slots) {
    std::vector<Slot> pieces;
    std::size_t done = 0;
    for (const Slot& slot : slots) {
        if (slot.span.begin < done || slot.span.end > text.size()) continue;
        pieces.push_back({.span = {done, slot.span.begin}});
        pieces.push_back({slot.label, slot.span});
        done = slot.span.end;
    }
    pieces.push_back({.span = {done, text.size()}});
    return pieces;
}

}  // namespace

SlotLayout::SlotLayout(std::string_view text, const std::vector<Slot>& slots, const QFont& font,
                       QSizeF line, int mostLines)
    // No screen shows more, and shaping the rest would be slow.
    : text_(text.substr(
          0, byteOffsetOfCodePoint(text, std::size_t{600} * mostLines).value_or(text.size()))),
      line_(line) {
    static const QRegularExpression rightToLeftLetter(
        R"([\x{0590}-\x{08FF}\x{FB1D}-\x{FDFF}\x{FE70}-\x{FEFC}])");
    static const QRegularExpression lineBreak(R"([\n\r\t\x{2028}\x{2029}])");
    const QString plain = qt(text_);
    // Unicode's isolates keep a slot and its name together where directions mix.
    const auto mark = [isMixed = plain.contains(rightToLeftLetter)](char16_t isolate) {
        return isMixed ? QString(QChar(isolate)) : QString();
    };
    const QString opening = mark(plain.isRightToLeft() ? 0x2067 : 0x2066);
    const QString closing = mark(0x2069);
    const QChar pad = QChar::Nbsp;
    QTextCharFormat nameFormat;
    nameFormat.setFont(textFont(11, QFont::Medium));
    nameFormat.setForeground(tint(colours().text, 0.72));

    QString shown;
    QList<QTextLayout::FormatRange> names;
    const auto end = [&shown] { return static_cast<int>(shown.size()); };
    for (const Slot& slot : cutAtSlots(text_, slots)) {
        if (!slot.label.empty()) shown += opening;
        Piece& piece =
            pieces_.emplace_back(Piece{.span = slot.span, .label = slot.label, .from = end()});
        if (!slot.label.empty()) shown += pad;
        piece.textAt = end();
        shown += qt(slot.span.of(text_));
        if (!slot.label.empty()) {
            shown += pad + mark(0x2068);
            const QString name = shortened(qt(slot.label), 40).replace(' ', pad);
            names.append({end(), static_cast<int>(name.size()), nameFormat});
            shown += name + closing + pad;
        }
        piece.to = end();
        if (!slot.label.empty()) shown += closing;
    }
    QTextOption option;
    option.setTextDirection(plain.isRightToLeft() ? Qt::RightToLeft : Qt::LeftToRight);
    option.setAlignment(Qt::AlignAbsolute |
                        (plain.isRightToLeft() ? Qt::AlignRight : Qt::AlignLeft));
    option.setWrapMode(mostLines > 1 ? QTextOption::WrapAtWordBoundaryOrAnywhere
                                     : QTextOption::WrapAnywhere);
    layout_.setText(shown.replace(lineBreak, " "));
    layout_.setFont(font);
    layout_.setFormats(names);
    layout_.setTextOption(option);
    layout_.setCacheEnabled(true);
    breakLines(mostLines);
}

void SlotLayout::breakLines(int mostLines) {
    const double baseline = (line_.height() + QFontMetricsF(layout_.font()).capHeight()) / 2;
    layout_.beginLayout();
    for (int at = 0; at < mostLines; ++at) {
        QTextLine line = layout_.createLine();
        if (!line.isValid()) break;
        line.setLineWidth(line_.width());
        isCut_ =
            at + 1 == mostLines && line.textStart() + line.textLength() < layout_.text().size();
        if (isCut_) line.setLineWidth(line_.width() - ellipsisWidth);
        line.setPosition({isCut_ && isRightToLeft() ? ellipsisWidth : 0,
                          std::round(at * line_.height() + baseline) - line.ascent()});
    }
    layout_.endLayout();
}

std::vector<QRectF> SlotLayout::boxesBetween(int from, int to) const {
    const double height = QFontMetricsF(layout_.font()).height() + 6;
    std::vector<QRectF> boxes;
    for (int at = 0; at < lines(); ++at) {
        const QTextLine line = layout_.lineAt(at);
        const int first = std::max(from, line.textStart());
        const int last = std::min(to, line.textStart() + line.textLength());
        if (first >= last) continue;
        QRectF all;
        for (const QGlyphRun& run : line.glyphRuns(first, last - first)) all |= run.boundingRect();
        if (all.width() > 0)
            boxes.emplace_back(all.left(), (at + 0.5) * line_.height() - height / 2, all.width(),
                               height);
    }
    return boxes;
}

std::vector<QRectF> SlotLayout::boxesOf(Span span) const {
    int from = -1;
    int to = -1;
    for (const Piece& piece : pieces_) {
        if (piece.span.end <= span.begin || span.end <= piece.span.begin) continue;
        const auto positionOf = [&](std::size_t offset) {
            const Span before{piece.span.begin,
                              std::clamp(offset, piece.span.begin, piece.span.end)};
            return piece.textAt + static_cast<int>(utf16Length(before.of(text_)));
        };
        if (from < 0) from = positionOf(span.begin);
        to = positionOf(span.end);
    }
    return boxesBetween(from, to);
}

std::vector<QRectF> SlotLayout::boxesOf(const Slot& slot) const {
    for (const Piece& piece : pieces_) {
        if (piece.span == slot.span && piece.label == slot.label)
            return boxesBetween(piece.from, piece.to);
    }
    return {};
}

void SlotLayout::paint(QPainter& painter, const std::vector<Span>& highlights) const {
    const bool isDark = currentTheme() == Theme::Dark;
    painter.save();
    painter.setRenderHint(QPainter::Antialiasing);
    painter.setPen(Qt::NoPen);
    for (const Piece& piece : pieces_) {
        if (piece.label.empty()) continue;
        painter.setBrush(tint(colourOfLabel(piece.label), isDark ? 0.36 : 0.2));
        for (const QRectF& box : boxesBetween(piece.from, piece.to))
            painter.drawRoundedRect(box, 5, 5);
    }
    // Highlights are also underlined, so that they stay visible on a slot's tint.
    for (const Span& highlight : highlights) {
        for (const QRectF& box : boxesOf(highlight)) {
            painter.fillRect(box.adjusted(-1, 2, 1, -2), QColor(255, 200, 0, isDark ? 70 : 110));
            painter.fillRect(box.adjusted(-1, box.height() - 3, 1, -1), colours().warning);
        }
    }
    painter.restore();
    layout_.draw(&painter, {});
    if (!isCut_) return;
    const QRectF last = layout_.lineAt(lines() - 1).naturalTextRect();
    painter.drawText(QRectF(isRightToLeft() ? last.left() - ellipsisWidth : last.right(),
                            (lines() - 1) * line_.height(), ellipsisWidth, line_.height()),
                     Qt::AlignCenter | Qt::TextDontClip, "…");
}

void paintSlotText(QPainter& painter, const QRectF& rect, std::string_view text,
                   const std::vector<Slot>& slots, const std::vector<Span>& highlights) {
    painter.save();
    painter.translate(rect.topLeft());
    SlotLayout(text, slots, painter.font(), rect.size(), 1).paint(painter, highlights);
    painter.restore();
}

QString markedText(std::string_view text, const std::vector<Slot>& slots) {
    QString marked;
    for (const Slot& piece : cutAtSlots(text, slots)) {
        const QString words = qt(piece.span.of(text));
        marked += piece.label.empty() ? words : QString("[%1](%2)").arg(words, qt(piece.label));
    }
    return marked;
}

}  // namespace tailscope::ui
