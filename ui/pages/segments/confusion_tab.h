#pragma once

#include <QWidget>
#include <functional>
#include <memory>

#include "core/analysis/metrics/labels.h"
#include "ui/pages/segments/report.h"

class QComboBox;

namespace tailscope::ui {

class ChartCard;
class ContentOrEmpty;
class FigureTable;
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
    ChartCard* matrix_;
    QComboBox* extent_;
    FigureTable* mistakes_;
    ContentOrEmpty* mistakesOrEmpty_;
    Requests* requests_;
    SegmentsReportPtr report_;
    Segment scope_ = Segment::None;
    std::shared_ptr<const Confusion> confusion_;
};

}  // namespace tailscope::ui
