#pragma once

#include <QWidget>
#include <memory>
#include <vector>

#include "core/analysis/dilution/signal.h"
#include "ui/charts/chart.h"

class QPushButton;

// How strongly triggers predict a symbol, measured without training.

namespace tailscope::ui {

class Shell;

struct Measured {
    DatasetPtr dataset;
    std::shared_ptr<const SignalProbe> probe;
    Signal signal;
};

using MeasuredPtr = std::shared_ptr<const Measured>;

/// The x axis of all the page's charts. Its title states `keep`, so that exported charts do too.
Axis sizeAxis(std::vector<std::int64_t> sizes, std::int64_t keep);

/// Strength against size.
Chart strengthChart(Shell& shell, const MeasuredPtr& measured);

/// Strength, coverage and row counts on the full data set. A click on each lists its rows.
class StrengthFigures : public QWidget {
public:
    explicit StrengthFigures(Shell& shell);

    void present(const MeasuredPtr& measured);

private:
    Shell& shell_;
    MeasuredPtr measured_;
    std::vector<QPushButton*> buttons_;
};

}  // namespace tailscope::ui
