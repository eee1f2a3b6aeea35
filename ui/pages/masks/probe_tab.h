#pragma once

#include <QWidget>

#include "core/workbench/studies/methods.h"
#include "ui/pages/masks/mask_report.h"

class QLabel;

namespace tailscope::ui {

class ChartCard;
class CopyButton;
class FigureTable;
class Requests;

/// How well a probe tells a run's segments apart, against chance and beside the other methods.
class ProbeTab : public QWidget {
public:
    explicit ProbeTab(Shell& shell);

    void present(const MaskReportPtr& report);

private:
    void showChart(const MaskReport& report);
    void showMethods(const MethodTable& methods, const PaperTable& probes);

    Shell& shell_;
    ChartCard* chart_;
    FigureTable* table_;
    CopyButton* copy_;
    QLabel* note_;
    Requests* requests_;
    MaskReportPtr report_;
};

}  // namespace tailscope::ui
