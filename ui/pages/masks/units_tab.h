#pragma once

#include <QWidget>
#include <array>

#include "core/workbench/evaluation/mask_report.h"

class QLabel;
class QTabBar;

namespace tailscope::ui {

class Shell;

class ChartCard;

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
    ChartCard* chart_;
    QTabBar* layer_;
    QLabel* key_;
    std::array<QLabel*, 4> figures_{};
    std::array<QLabel*, 4> spreads_{};
};

}  // namespace tailscope::ui
