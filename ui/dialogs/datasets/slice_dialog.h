#pragma once

#include "core/data/slice.h"
#include "ui/models/table_model.h"

class QWidget;

namespace tailscope::ui {

class Shell;

/// Edits a slice of the selected data set. An unnamed `slice` starts a new one with its conditions.
void openSliceDialog(Shell& shell, QWidget* parent, const Slice& slice = {});

/// A slice's name, with its conditions as the tooltip.
Cell sliceCell(const Slice& slice);

/// An "Edit…" cell that opens the dialog.
Cell editCell(Shell& shell, QWidget* parent, const Slice& slice);

}  // namespace tailscope::ui
