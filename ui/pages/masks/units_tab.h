#pragma once

#include <QWidget>
#include <array>

#include "core/workbench/evaluation/mask_report.h"
#include "ui/charts/chart_card.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Shell;

/// Each segment's mask, unit by unit, with M1 to M3 and the drift.
class UnitsTab : public QWidget {
public:
    explicit UnitsTab(Shell& shell);

    /// The run must have masks.
    void present(MaskReportPtr report);

private:
    void showGrid();

    Shell& shell_;
    MaskReportPtr report_;
    ChartCard* chart_ = new ChartCard("Learned masks");
    QTabBar* layer_ = choiceSwitch("Mask", {"Intents", "Slots", "Drift"});
    QLabel* key_ = shortLabel({}, "small");
    std::array<QLabel*, 4> figures_{};
    std::array<QLabel*, 4> spreads_{};
};

}  // namespace tailscope::ui
