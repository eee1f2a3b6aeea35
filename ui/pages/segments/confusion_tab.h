#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "core/analysis/metrics/labels.h"
#include "ui/charts/chart_card.h"
#include "ui/pages/page.h"
#include "ui/pages/segments/report.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/figure_table.h"

class QComboBox;

namespace tailscope::ui {

class Requests;
class Shell;

/// The selected run's intent confusion matrix, and a list of its largest mistakes.
class ConfusionTab : public QWidget {
public:
    explicit ConfusionTab(Shell& shell);

    void present(const SegmentsReportPtr& report, Segment scope);

private:
    void showMatrix();
    void showMistakes();
    [[nodiscard]] std::function<void()> opener(const ConfusionCell& cell) const;

    Shell& shell_;
    ChartCard* matrix_ = new ChartCard("Confusion matrix");
    QComboBox* extent_;
    FigureTable* mistakes_ = new FigureTable("Mistakes");
    ContentOrEmpty* mistakesOrEmpty_ = new ContentOrEmpty(mistakes_);
    Requests* requests_ = reportedRequests(shell_, this);
    SegmentsReportPtr report_;
    Segment scope_ = Segment::None;
    std::shared_ptr<const Confusion> confusion_;
};

}  // namespace tailscope::ui
