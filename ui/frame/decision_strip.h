#pragma once

#include <QWidget>

namespace tailscope::ui {

class Shell;

/// How many decisions wait, with Undo and Redo. Hidden while there is nothing to show.
QWidget* makeDecisionStrip(Shell& shell);

}  // namespace tailscope::ui
