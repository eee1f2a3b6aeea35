#pragma once

#include <QColor>
#include <QFont>
#include <cstdint>
#include <string_view>

#include "core/data/example.h"

namespace tailscope::ui {

enum class Theme : std::uint8_t { Light, Dark };

/// The colours that depend on the theme.
struct Colours {
    QColor window;
    QColor surface;  ///< Cards, tables and fields.
    QColor raised;
    QColor hover;
    QColor line;
    QColor strongLine;
    QColor text;
    QColor muted;
    QColor accent;
    QColor accentSoft;
    QColor button;
    QColor onButton;
    QColor rail;
    QColor railText;
    QColor good;
    QColor bad;
    QColor badSoft;
    QColor warning;
    QColor warningSoft;
};

/// The application's palette is the one record of which theme is on.
Theme currentTheme();
const Colours& colours();

/// Sets the application's style, font, palette and style sheet.
void applyTheme(Theme theme);

/// Type that can be read from the back of a room. `textFont` and the style sheet follow it.
void setLargeType(bool large);
bool hasLargeType();

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);

/// `share` of `ink` on the surface colour.
QColor tint(const QColor& ink, double share);

// These are the same in both themes, so that a slide and a screen agree.
QColor colourOf(Segment segment);
/// Each further `variant` of a method, such as more epochs, is another shade of its colour.
QColor colourOfMethod(std::string_view method, int variant = 0);
QColor colourOfRemedy(std::string_view remedy);
QColor colourOfLabel(std::string_view label);
QColor colourOfRight();
QColor colourOfWrong();

}  // namespace tailscope::ui
