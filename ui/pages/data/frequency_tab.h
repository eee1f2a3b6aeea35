#pragma once

#include <QWidget>
#include <memory>

class QComboBox;
class QLabel;

namespace tailscope::ui {

class ChartCard;
class ContentOrEmpty;
class FigureTable;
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
    ChartCard* plot_;
    ContentOrEmpty* plotOrEmpty_;
    QComboBox* split_;
    FigureTable* sizes_;
    QLabel* source_;
    Requests* requests_;
    std::shared_ptr<const LoadedDataset> data_;
};

}  // namespace tailscope::ui
