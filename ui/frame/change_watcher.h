#pragma once

#include <QObject>

namespace tailscope::ui {

class Shell;

/// Reloads the shell's state when another process writes to the workspace, for as long as `owner`
/// lives. It polls file sizes and times, so it also works on network drives.
void watchForChanges(Shell& shell, QObject* owner);

}  // namespace tailscope::ui
