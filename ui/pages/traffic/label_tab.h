#pragma once

#include <QWidget>

#include "core/workbench/traffic/labelling.h"
#include "ui/pages/review/review_panel.h"
#include "ui/widgets/open_choice.h"

class QProgressBar;

namespace tailscope::ui {

class Requests;
class Shell;

struct EmptyState;

/// The rows of a log that are most worth a label. The learner refits after each decision, and the
/// rows that are not yet on screen follow it.
class LabelTab : public QWidget {
public:
    LabelTab(Shell& shell, DecisionLog& log);

    void present(TrafficPtr traffic);
    void setNextStep(const EmptyState& step);

protected:
    void showEvent(QShowEvent* event) override;
    void keyPressEvent(QKeyEvent* event) override;

private:
    void start();
    void refit();
    void take(const NextRows& rows);

    Shell& shell_;
    DecisionLog& log_;
    TrafficPtr traffic_;
    bool isOutdated_ = false;  ///< There are decisions that the newest request lacks.
    std::size_t decisionsKnown_ = 0;
    QTabBar* kinds_ = choiceSwitch("Rows to label", {"Next", "More like"});
    QComboBox* symbols_ = narrowBox("Intent to find");
    QLabel* gaugeText_ = shortLabel({}, "muted", "Gauge");
    QProgressBar* gauge_;
    ReviewPanel* panel_;
    Requests* requests_;
};

}  // namespace tailscope::ui
