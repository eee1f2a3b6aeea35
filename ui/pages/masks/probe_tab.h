#pragma once

#include <QWidget>

#include "core/present/table.h"
#include "core/workbench/evaluation/mask_report.h"
#include "core/workbench/studies/methods.h"
#include "ui/charts/chart_card.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/copy_button.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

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
    ChartCard* chart_ = new ChartCard("Accuracy of the probe");
    FigureTable* table_ = new FigureTable("Probe by method");
    CopyButton* copy_ = new CopyButton;
    QLabel* note_ = paragraph({}, "small");
    Requests* requests_ = new Requests(this);
    MaskReportPtr report_;
};

}  // namespace tailscope::ui
