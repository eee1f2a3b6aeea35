#pragma once

#include <QObject>

namespace tailscope::ui {

class Shell;

/// Reloads the shell's state, for as long as `owner` lives, when another program writes to the
/// workspace. It looks at the files and not inside them, so it works on network drives too.
void watchForChanges(Shell& shell, QObject* owner);

}  // namespace tailscope::ui
