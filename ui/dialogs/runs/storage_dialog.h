#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// What the workspace takes on disk, and deleting runs, weights and data.
void openStorageDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
