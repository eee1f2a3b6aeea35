#pragma once

#include <QPushButton>

#include "core/workbench/studies/methods.h"

namespace tailscope::ui {

/// Puts a table on the clipboard as Markdown, CSV or LaTeX. It is off while the table has no rows.
class CopyButton : public QPushButton {
public:
    CopyButton();

    void setTable(PaperTable table);

private:
    PaperTable table_;
};

}  // namespace tailscope::ui
