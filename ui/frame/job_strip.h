#pragma once

#include <QFrame>

class QLabel;
class QProgressBar;
class QPushButton;

namespace tailscope::ui {

class JobQueue;

/// The running job's progress, time left and Stop; when idle, how the last job ended.
class JobStrip : public QFrame {
public:
    explicit JobStrip(JobQueue& jobs);

private:
    void refresh();

    JobQueue& jobs_;
    QLabel* title_;
    QLabel* stage_;
    QProgressBar* bar_;
    QLabel* timeLeft_;
    QPushButton* stop_;
    QPushButton* stopAll_;
    QString lastEnd_ = "Nothing is running.";
};

}  // namespace tailscope::ui
