#pragma once

#include <vector>

#include "ui/pages/page.h"
#include "ui/pages/segments/report.h"

class QComboBox;
class QPushButton;
class QTabBar;

namespace tailscope::ui {

class ConfidenceTab;
class ConfusionTab;
class LabelsTab;
class MethodsTab;
class RobustnessTab;
class ScopeFigures;
class ScoresTab;

/// How much worse the model does on rare utterances than on common ones, and where it goes wrong.
class SegmentsPage : public Page {
public:
    explicit SegmentsPage(Shell& shell);

protected:
    void refresh() override;

private:
    void present(const SegmentsReportPtr& report);
    void showFinding();
    void openFigure();
    void showTab();

    QComboBox* metric_;
    QComboBox* scope_;
    QTabBar* weighting_;
    QPushButton* figure_;
    QLabel* figureCaption_;
    ScopeFigures* scopeFigures_;
    QWidget* figureBox_ = nullptr;
    QLabel* finding_;
    QLabel* caveat_;
    QPushButton* enrich_;
    QTabWidget* tabs_;
    ScoresTab* scores_;
    ScoresTab* slices_;
    ContentOrEmpty* slicesOrNone_;
    MethodsTab* methods_;
    LabelsTab* labels_;
    ConfusionTab* confusion_;
    ConfidenceTab* confidence_;
    RobustnessTab* robustness_;
    Requests* requests_;
    SegmentsReportPtr report_;
    std::vector<Metric> metrics_;
};

}  // namespace tailscope::ui
