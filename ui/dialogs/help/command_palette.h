#pragma once

class QMenuBar;
class QWidget;

namespace tailscope::ui {

/// Runs a command by a part of its name: any item of the window's menus, or any tab or button that
/// is in sight.
void openCommandPalette(QWidget* window, const QMenuBar& menus, const QWidget& page);

}  // namespace tailscope::ui
