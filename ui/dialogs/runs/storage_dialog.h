#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// Shows the workspace's disk usage, and deletes runs, weights and data.
void openStorageDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
