#pragma once

#include "core/formats/formats.h"
#include "ui/dialogs/files.h"

namespace tailscope::ui {

class Shell;

void openImportDialog(Shell& shell, QWidget* parent, const Paths& paths);

/// The same, set to read a production log.
void openLogImportDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path,
                         const ReadOptions& options = {});

/// The first, after a file picker.
void chooseAndImport(Shell& shell, QWidget* parent, QFileDialog::FileMode mode);

}  // namespace tailscope::ui
