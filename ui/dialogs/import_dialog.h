#pragma once

#include "ui/dialogs/files.h"

namespace tailscope::ui {

class Shell;

void openImportDialog(Shell& shell, QWidget* parent, const Paths& paths);

/// The same, after a file picker.
void chooseAndImport(Shell& shell, QWidget* parent, QFileDialog::FileMode mode);

}  // namespace tailscope::ui
