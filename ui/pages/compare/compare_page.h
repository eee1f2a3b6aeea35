#pragma once

#include <string>
#include <vector>

#include "core/workbench/evaluation/baselines.h"
#include "ui/pages/compare/figures.h"
#include "ui/pages/page.h"

class QComboBox;
class QTabBar;

namespace tailscope::ui {

class ChangedTab;
class ChartCard;
class DifferenceView;
class FigureTable;
class FixTab;

/// What changed between two runs, or two groups of seeds, and whether that is more than noise. B
/// follows the selected run.
class ComparePage : public Page {
public:
    explicit ComparePage(Shell& shell);

protected:
    void refresh() override;

private:
    void choose(int a, int b);
    void present(const RunComparisonPtr& result);
    void showFix(const RunComparisonPtr& result);
    void showCauses(const RunComparison& result);
    void judge(const RunComparison& result);

    QTabBar* grouping_;
    QTabBar* weighting_;
    QComboBox* a_;
    QComboBox* b_;
    QLabel* figure_;
    QLabel* figureCaption_;
    QLabel* finding_;
    QLabel* notes_;
    QTabWidget* tabs_;
    ChartCard* chart_;
    FigureTable* segments_;
    FigureTable* slices_;
    QWidget* slicesCard_;
    FigureTable* labels_;
    ChangedTab* changed_;
    FixTab* fix_;
    FigureTable* settings_;
    DifferenceView* difference_;
    QWidget* differenceCard_;
    QLabel* gate_;
    ContentOrEmpty* results_ = nullptr;
    Requests* requests_;
    Requests* judging_;

    std::vector<SeedGroup> sides_;
    std::string followed_;  ///< The run that was selected when the sides were last chosen.
    std::string runOfA_;    ///< Run ids, which preserve the choice when `sides_` is rebuilt.
    std::string runOfB_;
    std::string fixShown_;  ///< The run for which "The fix" tab was last opened automatically.
};

}  // namespace tailscope::ui
