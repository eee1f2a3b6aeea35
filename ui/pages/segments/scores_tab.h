#pragma once

#include <QWidget>

#include "ui/pages/segments/report.h"

class QLabel;

namespace tailscope::ui {

class ChartCard;
class FigureTable;
class Shell;

/// One metric by segment and method, as bars and as a table, with the notes on the run.
class ScoresTab : public QWidget {
public:
    explicit ScoresTab(Shell& shell);

    void present(const SegmentsReportPtr& report, const Metric& metric);

private:
    Shell& shell_;
    ChartCard* chart_;
    FigureTable* table_;
    QLabel* guide_;
    QLabel* notes_;
};

}  // namespace tailscope::ui
