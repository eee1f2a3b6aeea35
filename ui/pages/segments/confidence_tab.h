#pragma once

#include <string>
#include <vector>

#include "ui/pages/segments/confidence.h"
#include "ui/widgets/empty_state.h"

class QComboBox;
class QDoubleSpinBox;
class QLabel;
class QPushButton;
class QSlider;
class QTabBar;

namespace tailscope::ui {

class ChartCard;
class FigureTable;
class Requests;

/// What a threshold on the selected run's confidence gains and costs in each segment, and how far
/// that confidence can be trusted.
class ConfidenceTab : public ContentOrEmpty {
public:
    explicit ConfidenceTab(Shell& shell);

    void present(const SegmentsReportPtr& report);

private:
    void offerDevRuns();
    void sweep();
    void showConfidences(const ConfidencesPtr& confidences);
    void useSuggested();
    void showThreshold();
    void showChart();
    void store();

    Shell& shell_;
    QSlider* slider_;
    QDoubleSpinBox* threshold_;
    FigureTable* table_;
    QLabel* advice_;
    QPushButton* useSuggested_;
    QPushButton* addDev_;
    QComboBox* devRun_;
    QPushButton* store_;
    ChartCard* chart_;
    QTabBar* view_;
    QLabel* calibration_;
    Requests* requests_;

    SegmentsReportPtr report_;
    std::vector<Run> devRuns_;  ///< Newest first.
    std::string offeredFor_;
    ConfidencesPtr confidences_;
    Chart lines_;
    std::string startedFor_;  ///< The run and the dev run that the slider was last set for.
};

}  // namespace tailscope::ui
