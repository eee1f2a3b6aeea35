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

/// Tabs of the what-if results by training size: the symbol's scores, their cost, and a table.
class GrowthTabs : public QTabWidget {
public:
    explicit GrowthTabs(Shell& shell);

    void present(const MeasuredPtr& measured);

    /// `growth` is null while it is loading.
    void present(const GrowthPtr& growth);

    /// Shows the selected run's scores while a function has no curves, which take minutes to train.
    void presentRun(const RunOnSymbolPtr& run);

private:
    /// Draws only the current tab, since charts are slow to build.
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
