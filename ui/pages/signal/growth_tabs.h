#pragma once

#include <QTabWidget>

#include "ui/charts/chart_card.h"
#include "ui/pages/signal/growth.h"
#include "ui/pages/signal/run_figures.h"
#include "ui/pages/signal/strength.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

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
    ChartCard* strength_ = new ChartCard("Trigger strength");
    ChartCard* symbol_ = new ChartCard("New label");
    ChartCard* run_ = new ChartCard("The selected run");
    ChartCard* competing_ = new ChartCard("Competing examples");
    ChartCard* overall_ = new ChartCard("Overall");
    QComboBox* score_ = comboBox("Score");
    QLabel* finding_ = paragraph({}, "", "Finding");
    QLabel* costSamples_ = paragraph();
    QLabel* tableSamples_ = paragraph();
    FigureTable* table_ = new FigureTable("Growth scores");
    ContentOrEmpty* tableOrEmpty_ = new ContentOrEmpty(table_);
    GrowthPtr growth_;
};

}  // namespace tailscope::ui
