#pragma once

#include <QString>
#include <string_view>
#include <vector>

#include "core/data/example.h"

class QPainter;
class QRectF;

namespace tailscope::ui {

/// Paints one line of text with each slot tinted and named, cut short where `rect` ends. A slot
/// that overlaps the one before it is left unmarked. `highlights`, such as `findTriggers` gives,
/// are drawn over as with a marker pen.
void paintSlotText(QPainter& painter, const QRectF& rect, std::string_view text,
                   const std::vector<Slot>& slots, const std::vector<Span>& highlights = {});

/// "fly to [Oslo](city)", for tooltips, screen readers and the clipboard.
QString markedText(std::string_view text, const std::vector<Slot>& slots);

}  // namespace tailscope::ui
