#pragma once

#include <QWidget>

#include "core/workbench/evaluation/mask_report.h"
#include "ui/charts/chart_card.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

class Shell;

/// A run's scores with its learned masks, and with the same masks shuffled.
class RandomTab : public QWidget {
public:
    explicit RandomTab(Shell& shell);

    /// The run must have masks.
    void present(const MaskReport& report);

private:
    Shell& shell_;
    ChartCard* chart_ = new ChartCard("Learned against random masks");
    FigureTable* table_ = new FigureTable("Learned and random");
};

}  // namespace tailscope::ui
