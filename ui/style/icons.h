#pragma once

#include <QIcon>
#include <QString>

#include "ui/style/theme.h"

namespace tailscope::ui {

/// resources/icons/NAME.svg, in whatever colour the theme gives `ink` when it is painted. Given a
/// rectangle wider than itself it keeps to the left, which makes the gap before a button's text.
QIcon themedIcon(const QString& name, QColor Colours::* ink = &Colours::muted);

}  // namespace tailscope::ui
