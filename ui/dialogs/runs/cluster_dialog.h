#pragma once

#include <string>

class QWidget;

namespace tailscope::ui {

class Shell;

/// The studies that were submitted to Slurm, starting with the one of that name.
void openClusterDialog(Shell& shell, QWidget* parent, const std::string& study = {});

}  // namespace tailscope::ui
