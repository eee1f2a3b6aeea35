#pragma once

#include <QWidget>
#include <memory>

#include "core/workbench/evaluation/mask_report.h"

class QLineEdit;
class QTabBar;

namespace tailscope {
class Predictor;
}

namespace tailscope::ui {

class ChartCard;
class FigureTable;
class Requests;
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
    QLineEdit* sentence_;
    QTabBar* segment_;
    ChartCard* chart_;
    FigureTable* table_;
    QWidget* side_;
    Requests* loading_;
    Requests* reading_;
    MaskReportPtr report_;
    std::shared_ptr<const Predictor> predictor_;
};

}  // namespace tailscope::ui
