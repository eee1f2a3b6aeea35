#pragma once

#include <string>

class QWidget;

namespace tailscope::ui {

class Shell;

/// "Make a test set", from the selected log. `likely` is the data set to preselect as its target.
void openTestSetDialog(Shell& shell, QWidget* parent, const std::string& likely);

}  // namespace tailscope::ui
