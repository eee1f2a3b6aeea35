#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// Asks for a study file, says what is left of it and how long that will take, and queues it.
void chooseAndRunStudy(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
