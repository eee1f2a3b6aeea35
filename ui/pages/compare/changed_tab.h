#pragma once

#include <QWidget>
#include <vector>

#include "ui/pages/compare/figures.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// The utterances that B fixed or broke, each with both answers.
class ChangedTab : public QWidget {
public:
    ChangedTab();

    void present(RunComparisonPtr result, std::vector<Scope> scopes);
    void choose(int scope, Changed which);

private:
    void showRows();

    RunComparisonPtr result_;
    std::vector<Scope> scopes_;
    QComboBox* scope_ = comboBox("Segment or intent");
    QTabBar* which_ = choiceSwitch("Changes", {"Both", "Fixed", "Broken"});
    QLabel* summary_ = shortLabel({}, "strong");
    FigureTable* table_ = new FigureTable("Fixed and broken");
};

}  // namespace tailscope::ui
