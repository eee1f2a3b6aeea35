#pragma once

#include <string>

class QWidget;

namespace tailscope::ui {

class Shell;

/// "Make a test set", from the selected log. `likely` names the data set that it should join.
void openTestSetDialog(Shell& shell, QWidget* parent, const std::string& likely);

}  // namespace tailscope::ui
