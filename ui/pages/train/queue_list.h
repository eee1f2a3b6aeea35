#pragma once

#include <QFrame>

#include "ui/widgets/parts.h"

namespace tailscope::ui {

class JobQueue;

/// The running and queued jobs, each with a button to stop it.
class QueueList : public QFrame {
public:
    explicit QueueList(JobQueue& jobs);

private:
    void refresh();

    JobQueue& jobs_;
    QBoxLayout* entries_ = column({}, 4);
};

}  // namespace tailscope::ui
