#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// Exports the selected data set.
void openExportDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
