#pragma once

#include <QTabWidget>
#include <vector>

#include "ui/jobs/requests.h"
#include "ui/pages/page.h"
#include "ui/pages/segments/confidence_tab.h"
#include "ui/pages/segments/confusion_tab.h"
#include "ui/pages/segments/labels_tab.h"
#include "ui/pages/segments/methods_tab.h"
#include "ui/pages/segments/report.h"
#include "ui/pages/segments/robustness_tab.h"
#include "ui/pages/segments/scope_figures.h"
#include "ui/pages/segments/scores_tab.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

/// How much worse the model does on rare utterances than on common ones, and where it goes wrong.
class SegmentsPage : public Page {
public:
    explicit SegmentsPage(Shell& shell);

protected:
    void refresh() override;
    void resizeEvent(QResizeEvent* event) override;

private:
    void present(const SegmentsReportPtr& report);
    void showFinding();
    void openFigure();
    void showTab();

    QComboBox* metric_ = comboBox("Metric");
    QComboBox* scope_ = comboBox("Segment");
    QTabBar* weighting_ = choiceSwitch("Weighting", {"By traffic", "By distinct"});
    QPushButton* figure_;
    QLabel* figureCaption_ = label({}, "small");
    ScopeFigures* scopeFigures_ = new ScopeFigures(shell());
    QWidget* figureBox_ = nullptr;
    QLabel* finding_ = paragraph({}, "finding", "Finding");
    QLabel* caveat_ = label("Cross-validated: on training phrases, not traffic", "badge");
    QPushButton* enrich_ = enrichButton();
    QTabWidget* tabs_ = new QTabWidget;
    ScoresTab* scores_ = new ScoresTab(shell(), ScoresTab::Cut::Segments);
    ScoresTab* domains_ = new ScoresTab(shell(), ScoresTab::Cut::Domains);
    ScoresTab* tails_ = new ScoresTab(shell(), ScoresTab::Cut::Tails);
    ScoresTab* slices_ = new ScoresTab(shell(), ScoresTab::Cut::Slices);
    ContentOrEmpty* slicesOrNone_ = new ContentOrEmpty(slices_);
    MethodsTab* methods_ = new MethodsTab(shell());
    LabelsTab* labels_ = new LabelsTab(shell());
    ConfusionTab* confusion_ = new ConfusionTab(shell());
    ConfidenceTab* confidence_ = new ConfidenceTab(shell());
    RobustnessTab* robustness_ = new RobustnessTab(shell());
    Requests* requests_ = new Requests(this);
    SegmentsReportPtr report_;
    std::vector<Metric> metrics_;
};

}  // namespace tailscope::ui
