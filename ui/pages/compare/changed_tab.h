#pragma once

#include <QWidget>
#include <vector>

#include "ui/pages/compare/figures.h"

class QComboBox;
class QLabel;
class QTabBar;

namespace tailscope::ui {

class FigureTable;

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
    QComboBox* scope_;
    QTabBar* which_;
    QLabel* summary_;
    FigureTable* table_;
};

}  // namespace tailscope::ui
