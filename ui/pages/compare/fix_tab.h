#pragma once

#include <QWidget>

#include "core/workbench/dilution/fixes.h"
#include "ui/jobs/requests.h"
#include "ui/pages/compare/figures.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The gain and the cost of the recommended remedy for one symbol, with advice if it did not help.
class FixTab : public QWidget {
public:
    explicit FixTab(Shell& shell);

    /// Side A must be the runs without the remedy.
    void present(const RunComparisonPtr& result, const std::string& symbol);

private:
    void showFix(const RunComparisonPtr& result, const Fix& fix);

    Shell& shell_;
    QLabel* verdict_ = paragraph({}, "finding", "Verdict on the fix");
    FigureTable* figures_ = new FigureTable("Gain and cost", 40);
    QLabel* advice_ = paragraph({}, "", "What would help");
    QPushButton* review_;
    QWidget* adviceCard_;
    Requests* requests_ = new Requests(this);
    Symbol symbol_;
};

}  // namespace tailscope::ui
