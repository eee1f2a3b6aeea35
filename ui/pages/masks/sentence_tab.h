#pragma once

#include <QFrame>
#include <QWidget>
#include <memory>

#include "core/workbench/evaluation/mask_report.h"
#include "ui/charts/chart_card.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope {
class Predictor;
}

namespace tailscope::ui {

class Shell;

/// The slot masks of each token of a sentence, as it is typed.
class SentenceTab : public QWidget {
public:
    explicit SentenceTab(Shell& shell);

    void present(const MaskReportPtr& report);

private:
    void read();
    void showReason(const QString& reason);

    Shell& shell_;
    QLineEdit* sentence_ = lineEdit("Sentence", "Type what someone might say");
    QTabBar* segment_ = choiceSwitch("Whose mask", {});
    ChartCard* chart_ = new ChartCard("Slot masks by token");
    FigureTable* table_ = new FigureTable("Units on");
    QWidget* side_ = card(table_);
    Requests* loading_ = new Requests(this);
    Requests* reading_ = new Requests(this);
    MaskReportPtr report_;
    std::shared_ptr<const Predictor> predictor_;
};

}  // namespace tailscope::ui
