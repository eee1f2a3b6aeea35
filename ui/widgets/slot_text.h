#pragma once

#include <QRectF>
#include <QString>
#include <QTextLayout>
#include <string>
#include <string_view>
#include <vector>

#include "core/data/example.h"

class QPainter;

namespace tailscope::ui {

/// An utterance with each slot tinted and named, laid out in the direction of its script. A slot
/// that overlaps the previous one is not marked.
class SlotLayout {
public:
    /// Text that needs more than `mostLines` ends in an ellipsis.
    SlotLayout(std::string_view text, const std::vector<Slot>& slots, const QFont& font,
               QSizeF line, int mostLines);

    /// The spans in `highlights`, such as triggers, get a yellow background.
    void paint(QPainter& painter, const std::vector<Span>& highlights = {}) const;

    /// A box for each line that the span is on.
    [[nodiscard]] std::vector<QRectF> boxesOf(Span span) const;
    /// The same for a slot with its name. Empty if it is not marked.
    [[nodiscard]] std::vector<QRectF> boxesOf(const Slot& slot) const;

    [[nodiscard]] int lines() const { return layout_.lineCount(); }
    [[nodiscard]] bool isRightToLeft() const {
        return layout_.textOption().textDirection() == Qt::RightToLeft;
    }

private:
    struct Piece {
        Span span;
        std::string label;  ///< Empty between slots.
        int textAt = 0;     ///< Positions in the layout's text, which has the names too.
        int from = 0;
        int to = 0;
    };

    void breakLines(int mostLines);
    [[nodiscard]] std::vector<QRectF> boxesBetween(int from, int to) const;

    std::string text_;
    QSizeF line_;
    std::vector<Piece> pieces_;
    QTextLayout layout_;
    bool isCut_ = false;
};

/// Paints a `SlotLayout` of one line, in the painter's font and pen.
void paintSlotText(QPainter& painter, const QRectF& rect, std::string_view text,
                   const std::vector<Slot>& slots, const std::vector<Span>& highlights = {});

/// "fly to [Oslo](city)", for tooltips, screen readers and the clipboard.
QString markedText(std::string_view text, const std::vector<Slot>& slots);

}  // namespace tailscope::ui
