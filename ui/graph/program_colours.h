#pragma once

#include <QColor>
#include <QString>
#include <cstdint>

#include "core/program/difference.h"

// The colours shared by a program's graph and its text. They follow the theme and have enough
// contrast for text; use `tint` for a background.

namespace tailscope::ui {

enum class TokenRole : std::uint8_t { Function, Literal, Type, Variable, ArgumentName };

QColor colourOf(TokenRole role);

/// Four colours: replaced, missing, extra, and wrong in order, type or sharing.
QColor colourOf(MistakeKind kind);

/// A one-character badge, so that the kinds can be told apart without colour.
QString signOf(MistakeKind kind);

/// The background of search matches.
QColor colourOfFound();

}  // namespace tailscope::ui
