#pragma once

#include <QWidget>
#include <memory>

#include "ui/charts/chart_card.h"
#include "ui/pages/page.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Requests;
class Shell;
struct LoadedDataset;

/// The rank-frequency plot with the segment boundaries, and the size of each split and segment.
class FrequencyTab : public QWidget {
public:
    explicit FrequencyTab(Shell& shell);

    void present(std::shared_ptr<const LoadedDataset> data);

private:
    void showSizes();
    void showPlot();

    Shell& shell_;
    ChartCard* plot_ = new ChartCard("Rank and frequency");
    ContentOrEmpty* plotOrEmpty_ = new ContentOrEmpty(plot_);
    QComboBox* split_ = comboBox("Split to plot");
    FigureTable* sizes_ = new FigureTable("Sizes", 30);
    QLabel* source_ = paragraph({}, "small");
    Requests* requests_ = reportedRequests(shell_, this);
    std::shared_ptr<const LoadedDataset> data_;
};

}  // namespace tailscope::ui
