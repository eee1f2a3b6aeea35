#pragma once

#include <QWidget>

#include "core/workbench/evaluation/mask_report.h"

namespace tailscope::ui {

class Shell;

class ChartCard;
class FigureTable;

/// A run's scores with its learned masks, and with the same masks shuffled.
class RandomTab : public QWidget {
public:
    explicit RandomTab(Shell& shell);

    /// The run must have masks.
    void present(const MaskReport& report);

private:
    Shell& shell_;
    ChartCard* chart_;
    FigureTable* table_;
};

}  // namespace tailscope::ui
