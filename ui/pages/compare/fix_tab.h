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

/// The gain and the cost of the recommended remedy for one symbol, with advice if it did not help.
class FixTab : public QWidget {
public:
    explicit FixTab(Shell& shell);

    /// Side A must be the runs without the remedy.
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
