#pragma once

#include <QWidget>
#include <memory>

#include "core/workbench/dilution/fixes.h"
#include "ui/pages/compare/figures.h"

class QLabel;
class QPushButton;

namespace tailscope::ui {

class FigureTable;
class Requests;

/// What the recommended remedy won for one symbol and what that cost, or else what would help.
class FixTab : public QWidget {
public:
    explicit FixTab(Shell& shell);

    /// Side A is without the remedy.
    void present(const RunComparisonPtr& result, const std::string& symbol);

private:
    void showFix(const RunComparisonPtr& result, const Fix& fix);

    Shell& shell_;
    QLabel* verdict_;
    FigureTable* figures_;
    QLabel* advice_;
    QPushButton* review_;
    QWidget* adviceCard_;
    Requests* requests_;
    Symbol symbol_;
};

}  // namespace tailscope::ui
