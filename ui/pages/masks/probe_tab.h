#pragma once

#include <QWidget>

#include "core/present/table.h"
#include "core/workbench/evaluation/mask_report.h"
#include "core/workbench/studies/methods.h"

class QLabel;

namespace tailscope::ui {

class ChartCard;
class CopyButton;
class FigureTable;
class Requests;
class Shell;

/// How well a probe tells a run's segments apart, against chance and beside the other methods.
class ProbeTab : public QWidget {
public:
    explicit ProbeTab(Shell& shell);

    void present(const MaskReportPtr& report);

private:
    void showChart(const MaskReport& report);
    void showMethods(const MethodTable& methods, const Table& probes);

    Shell& shell_;
    ChartCard* chart_;
    FigureTable* table_;
    CopyButton* copy_;
    QLabel* note_;
    Requests* requests_;
    MaskReportPtr report_;
};

}  // namespace tailscope::ui
