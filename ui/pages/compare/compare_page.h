#pragma once

#include <QFrame>
#include <QTabWidget>
#include <string>
#include <vector>

#include "core/workbench/evaluation/baselines.h"
#include "ui/charts/chart_card.h"
#include "ui/jobs/requests.h"
#include "ui/pages/compare/changed_tab.h"
#include "ui/pages/compare/figures.h"
#include "ui/pages/compare/fix_tab.h"
#include "ui/pages/compare/trend_tab.h"
#include "ui/pages/data/difference_view.h"
#include "ui/pages/page.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// What changed between two runs, or two groups of seeds, and whether that is more than noise. B
/// follows the selected run.
class ComparePage : public Page {
public:
    explicit ComparePage(Shell& shell);

    /// Puts these runs on the two sides, each with its other seeds unless they are seeds of one
    /// group.
    void compare(const std::string& runA, const std::string& runB);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void choose(int a, int b);
    void present(const RunComparisonPtr& result);
    void showFix(const RunComparisonPtr& result);
    void showCauses(const RunComparison& result);
    void judge(const RunComparison& result);
    void fitGateBesideTabs();

    QTabBar* grouping_ = choiceSwitch("Sides", {"Groups of seeds", "Single runs"});
    QTabBar* weighting_ = choiceSwitch("Weighting", {"By traffic", "By distinct"});
    QComboBox* a_ = comboBox("A");
    QComboBox* b_ = comboBox("B");
    QLabel* figure_ = label({}, "figure");
    QLabel* figureCaption_ = label({}, "small");
    QLabel* finding_ = paragraph({}, "finding", "Finding");
    QLabel* notes_ = paragraph({}, "small");
    QTabWidget* tabs_ = new QTabWidget;
    ChartCard* chart_ = new ChartCard("A and B by segment");
    FigureTable* segments_ = new FigureTable("Differences by segment", 46);
    FigureTable* slices_ = new FigureTable("Differences by slice");
    QWidget* slicesCard_ = card(slices_);
    FigureTable* labels_ = new FigureTable("Differences by label");
    ChangedTab* changed_ = new ChangedTab;
    ChartCard* routing_ =
        new ChartCard("Accuracy if the cheap model hands on what it is unsure of");
    TrendTab* trend_ = nullptr;
    FixTab* fix_ = new FixTab(shell());
    FigureTable* settings_ = new FigureTable("Changed settings");
    DifferenceView* difference_ = new DifferenceView(shell());
    QWidget* differenceCard_ = card(difference_);
    QLabel* gate_ = shortLabel({}, "muted", "Gate");
    ContentOrEmpty* results_ = nullptr;
    Requests* requests_ = new Requests(this);
    Requests* judging_ = new Requests(this);

    std::vector<SeedGroup> sides_;
    std::string followed_;  ///< The run that was selected when the sides were last chosen.
    std::string runOfA_;    ///< Run ids, which preserve the choice when `sides_` is rebuilt.
    std::string runOfB_;
    std::string fixShown_;  ///< The run for which "The fix" tab was last opened automatically.
};

}  // namespace tailscope::ui
