#pragma once

#include <QPushButton>

#include "core/present/table.h"

namespace tailscope::ui {

/// Puts a table on the clipboard as Markdown, CSV or LaTeX. It is off while the table has no rows.
class CopyButton : public QPushButton {
public:
    CopyButton();

    void setTable(Table table);

private:
    Table table_;
};

}  // namespace tailscope::ui
