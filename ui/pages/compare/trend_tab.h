#pragma once

#include <QWidget>

#include "core/analysis/metrics/trend.h"
#include "ui/charts/chart_card.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

class Requests;
class Shell;

/// The data set's latest runs in time order, each against the one before.
class TrendTab : public QWidget {
public:
    /// `compare` is called with the ids of a clicked run's predecessor and of that run.
    TrendTab(Shell& shell, std::function<void(const std::string&, const std::string&)> compare);

protected:
    void showEvent(QShowEvent* event) override;

private:
    void present(const std::vector<TrendPoint>& points);

    Shell& shell_;
    std::function<void(const std::string&, const std::string&)> compare_;
    ChartCard* chart_ = new ChartCard("Accuracy over time");
    FigureTable* table_ = new FigureTable("Runs over time");
    Requests* requests_;
};

}  // namespace tailscope::ui
