#pragma once

#include <QFrame>

class QBoxLayout;

namespace tailscope::ui {

class JobQueue;

/// The running and queued jobs, each with a button to stop it.
class QueueList : public QFrame {
public:
    explicit QueueList(JobQueue& jobs);

private:
    void refresh();

    JobQueue& jobs_;
    QBoxLayout* entries_;
};

}  // namespace tailscope::ui
