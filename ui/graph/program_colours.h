#pragma once

#include <QColor>
#include <QString>
#include <cstdint>

#include "core/program/difference.h"

// What the graph and the text of a program share. Each colour follows the theme, and is strong
// enough for text; `tint` makes a background of it.

namespace tailscope::ui {

enum class TokenRole : std::uint8_t { Function, Literal, Type, Variable, ArgumentName };

QColor colourOf(TokenRole role);

/// One each for what is replaced, missing, extra, and right but wrongly put together.
QColor colourOf(MistakeKind kind);

/// One character, for those who cannot tell the colours apart.
QString signOf(MistakeKind kind);

/// Behind the text that a search found.
QColor colourOfFound();

}  // namespace tailscope::ui
