#pragma once

#include <QString>
#include <string_view>
#include <vector>

#include "core/data/example.h"

class QPainter;
class QRectF;

namespace tailscope::ui {

/// Paints one line of text with each slot tinted and named, elided to fit `rect`. A slot that
/// overlaps the previous one is not marked. The spans in `highlights`, such as triggers, get a
/// yellow background.
void paintSlotText(QPainter& painter, const QRectF& rect, std::string_view text,
                   const std::vector<Slot>& slots, const std::vector<Span>& highlights = {});

/// "fly to [Oslo](city)", for tooltips, screen readers and the clipboard.
QString markedText(std::string_view text, const std::vector<Slot>& slots);

}  // namespace tailscope::ui
