#pragma once

#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// The selected data set's slices, and how many rows each has.
class SlicesTab : public ContentOrEmpty {
public:
    explicit SlicesTab(Shell& shell);

    void present();

private:
    Shell& shell_;
    FigureTable* table_ = new FigureTable("Slices");
    Requests* requests_ = reportedRequests(shell_, this);
};

/// The placeholder for a data set that has no slices.
EmptyState noSlices(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
