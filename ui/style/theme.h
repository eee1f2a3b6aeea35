#pragma once

#include <QColor>
#include <QFont>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "core/data/example.h"

namespace tailscope {
struct Domain;
}

namespace tailscope::ui {

enum class Theme : std::uint8_t { Light, Dark };

/// The colours that depend on the theme.
struct Colours {
    QColor window;
    QColor surface;  ///< The background of cards, tables and fields.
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

/// Derived from the application's palette, which is the only place where the theme is stored.
Theme currentTheme();
const Colours& colours();

/// Sets the application's style, font, palette and style sheet.
void applyTheme(Theme theme);

/// Adds to the size of every font, for `textFont` and the style sheet.
void setExtraType(int pixels);

QFont textFont(int pixels, QFont::Weight weight = QFont::Normal);

/// Blends `ink` into the surface colour. `share` is from 0 (surface) to 1 (ink).
QColor tint(const QColor& ink, double share);

// The colours below are the same in both themes, so that an exported chart matches the screen.
// Segments have colours of their own, which no run takes.
QColor colourOf(Segment segment);
/// `rank` is its place among the domains.
QColor colourOf(const Domain& domain, std::size_t rank);
/// `variant` picks a shade of the method's colour, to tell apart runs with different settings.
QColor colourOfMethod(std::string_view method, int variant = 0);
/// For runs that no method tells apart. The colours repeat, in other shades.
QColor colourOfRun(std::size_t rank);
QColor colourOfRemedy(std::string_view remedy);
QColor colourOfLabel(std::string_view label);
/// A distinct colour for each label of a chart. Invalid once the palette runs out.
QColor colourOfRank(std::size_t rank);
QColor colourOfRight();
QColor colourOfWrong();

}  // namespace tailscope::ui
