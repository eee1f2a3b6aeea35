#pragma once

#include <QWidget>
#include <memory>
#include <vector>

#include "core/analysis/dilution/signal.h"
#include "ui/charts/chart.h"

class QPushButton;

// What triggers say about a symbol, with no training.

namespace tailscope::ui {

class Shell;

struct Measured {
    DatasetPtr dataset;
    std::shared_ptr<const SignalProbe> probe;
    Signal signal;
};

using MeasuredPtr = std::shared_ptr<const Measured>;

/// The x axis of all the page's charts. It names the what-if, so that an exported one does too.
Axis sizeAxis(std::vector<std::int64_t> sizes, std::int64_t keep);

/// Strength against size.
Chart strengthChart(Shell& shell, const MeasuredPtr& measured);

/// The figures of the data as it is, each of which opens its rows.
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
