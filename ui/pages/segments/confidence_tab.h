#pragma once

#include <string>
#include <vector>

#include "ui/charts/chart_card.h"
#include "ui/jobs/requests.h"
#include "ui/pages/segments/confidence.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/open_choice.h"
#include "ui/widgets/parts.h"

class QDoubleSpinBox;
class QSlider;

namespace tailscope::ui {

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
    FigureTable* table_ = new FigureTable("At the threshold");
    QLabel* advice_ = paragraph({}, "small", "Suggestion");
    QPushButton* useSuggested_;
    QPushButton* addDev_;
    QComboBox* devRun_ = narrowBox("Dev predictions");
    QPushButton* store_;
    ChartCard* chart_ = new ChartCard("Confidence");
    QTabBar* view_ = choiceSwitch("Confidence chart", {"Answers", "Reliability", "Scope"});
    QLabel* calibration_ = paragraph({}, "small", "Calibration");
    Requests* requests_ = new Requests(this);

    SegmentsReportPtr report_;
    std::vector<Run> devRuns_;  ///< Newest first.
    std::string offeredFor_;
    bool expectsDevRun_ = false;  ///< The user has asked to add the selected run's dev predictions.
    ConfidencesPtr confidences_;
    Chart lines_;
    std::string startedFor_;  ///< The run and the dev run that the slider was last set for.
};

}  // namespace tailscope::ui
