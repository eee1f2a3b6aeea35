#pragma once

#include <string>

class QWidget;

namespace tailscope::ui {

class Shell;

/// Lists the studies that were submitted to Slurm, with `study` selected.
void openClusterDialog(Shell& shell, QWidget* parent, const std::string& study = {});

}  // namespace tailscope::ui
