#pragma once

#include "core/data/slice.h"
#include "ui/models/table_model.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// Edits the selected data set's slice of that name; or starts a new one from these conditions.
void openSliceDialog(Shell& shell, QWidget* parent, const Slice& slice = {});

/// A slice's name, with its conditions as the tooltip.
Cell sliceCell(const Slice& slice);

/// "Edit…", which opens the dialog.
Cell editCell(Shell& shell, QWidget* parent, const Slice& slice);

}  // namespace tailscope::ui
