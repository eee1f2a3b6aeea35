#pragma once

#include <string>

class QWidget;

namespace tailscope::ui {

class Shell;

/// Scores or trains a team's own model on the selected data set. `file` starts it on a model file.
void openModelDialog(Shell& shell, QWidget* parent, const std::string& file = {});

}  // namespace tailscope::ui
