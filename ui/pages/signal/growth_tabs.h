#pragma once

#include <QTabWidget>

#include "ui/pages/signal/growth.h"
#include "ui/pages/signal/run_figures.h"
#include "ui/pages/signal/strength.h"

class QComboBox;
class QLabel;

namespace tailscope::ui {

class ChartCard;
class ContentOrEmpty;
class FigureTable;

/// The what-if against size: strength and the symbol's scores, their cost, and all as a table.
class GrowthTabs : public QTabWidget {
public:
    explicit GrowthTabs(Shell& shell);

    void present(const MeasuredPtr& measured);

    /// Null while it is being gathered.
    void present(const GrowthPtr& growth);

    /// A parser takes minutes, so until a function has curves the selected run stands in for them.
    void presentRun(const RunOnSymbolPtr& run);

private:
    /// Only the tab in sight is drawn, since a chart is slow to make.
    void showTab();

    Shell& shell_;
    ChartCard* strength_;
    ChartCard* symbol_;
    ChartCard* run_;
    ChartCard* competing_;
    ChartCard* overall_;
    QComboBox* score_;
    QLabel* finding_;
    QLabel* costSamples_;
    QLabel* tableSamples_;
    FigureTable* table_;
    ContentOrEmpty* tableOrEmpty_;
    GrowthPtr growth_;
};

}  // namespace tailscope::ui
