#pragma once

#include "core/formats/formats.h"
#include "ui/dialogs/files.h"

namespace tailscope::ui {

class Shell;

void openImportDialog(Shell& shell, QWidget* parent, const Paths& paths);

/// Opens the import dialog with the production log format selected.
void openLogImportDialog(Shell& shell, QWidget* parent, const std::filesystem::path& path,
                         const ReadOptions& options = {});

/// Asks for files or a folder, and then opens the import dialog.
void chooseAndImport(Shell& shell, QWidget* parent, QFileDialog::FileMode mode);

void chooseAndImportLog(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
