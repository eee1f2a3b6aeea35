#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// Asks for a study file, shows its remaining runs and estimated time, and queues it.
void chooseAndRunStudy(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
