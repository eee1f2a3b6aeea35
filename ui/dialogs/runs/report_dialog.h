#pragma once

class QWidget;

namespace tailscope::ui {

class Shell;

/// Saves the HTML report on the selected run, or on the selected data set if it has none.
void openReportDialog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
