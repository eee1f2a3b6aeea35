#pragma once

#include <QFrame>
#include <QProgressBar>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

class JobQueue;

/// The running job's progress, time left and Stop; when idle, how the last job ended.
class JobStrip : public QFrame {
public:
    /// `corner` goes at the right end. A strip without one is shown only while a job runs.
    JobStrip(JobQueue& jobs, QWidget* corner);

private:
    void refresh();

    JobQueue& jobs_;
    bool hidesWhenIdle_;
    QLabel* title_ = shortLabel({}, "strong");
    QLabel* stage_ = shortLabel({}, "muted");
    QProgressBar* bar_ = new QProgressBar;
    QLabel* timeLeft_ = label({}, "muted");
    QPushButton* stop_;
    QPushButton* stopAll_;
    QString lastEnd_ = "Nothing is running.";
};

}  // namespace tailscope::ui
