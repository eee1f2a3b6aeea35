#pragma once

#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

class FigureTable;
class Requests;
class Shell;

/// The selected data set's slices, and how many rows each has.
class SlicesTab : public ContentOrEmpty {
public:
    explicit SlicesTab(Shell& shell);

    void present();

private:
    Shell& shell_;
    FigureTable* table_;
    Requests* requests_;
};

/// The placeholder for a data set that has no slices.
EmptyState noSlices(Shell& shell, QWidget* parent);

}  // namespace tailscope::ui
