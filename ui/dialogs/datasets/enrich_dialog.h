#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// "Make head, body and tail", for the selected data set.
void openEnrichDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
