#pragma once

#include <QFrame>

class QBoxLayout;

namespace tailscope::ui {

class JobQueue;

/// The running job and those that wait, each of which can be stopped.
class QueueList : public QFrame {
public:
    explicit QueueList(JobQueue& jobs);

private:
    void refresh();

    JobQueue& jobs_;
    QBoxLayout* entries_;
};

}  // namespace tailscope::ui
