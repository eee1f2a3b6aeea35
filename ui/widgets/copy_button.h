#pragma once

#include <QPushButton>

#include "core/present/table.h"

namespace tailscope::ui {

/// Copies a table to the clipboard as Markdown, CSV or LaTeX. Disabled while the table is empty.
class CopyButton : public QPushButton {
public:
    CopyButton();

    void setTable(Table table);

private:
    Table table_;
};

}  // namespace tailscope::ui
