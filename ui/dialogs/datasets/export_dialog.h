#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// For the selected data set.
void openExportDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
