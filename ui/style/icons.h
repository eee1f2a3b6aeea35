#pragma once

#include <QIcon>
#include <QString>

#include "ui/style/theme.h"

namespace tailscope::ui {

/// The icon resources/icons/NAME.svg, painted in the theme's current colour for `ink`. In a wider
/// rectangle it is aligned left, which leaves a gap before a button's text.
QIcon themedIcon(const QString& name, QColor Colours::* ink = &Colours::muted);

}  // namespace tailscope::ui
