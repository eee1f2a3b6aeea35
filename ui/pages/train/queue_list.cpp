#include "ui/pages/train/queue_list.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <ranges>

#include "ui/jobs/job_queue.h"

namespace tailscope::ui {

QueueList::QueueList(JobQueue& jobs) : jobs_(jobs) {
    setRole(this, "card");
    setLayout(padded(column({label("Queue", "heading"), entries_}, 6), 18, 14));
    connect(&jobs, &JobQueue::entriesChanged, this, [this] { refresh(); });
    refresh();
}

void QueueList::refresh() {
    constexpr std::size_t most = 3;
    clearLayout(entries_);
    const auto& entries = jobs_.entries();
    setHidden(entries.empty());
    for (const JobQueue::Entry& entry : entries | std::views::take(most)) {
        const bool running = entry.id == entries.front().id;
        QPushButton* stop = iconButton(running ? "stop" : "close",
                                       (running ? "Stop: " : "Remove: ") + entry.job.title,
                                       [this, id = entry.id] { jobs_.stop(id); });
        entries_->addLayout(
            row({{paragraph(entry.job.title, running ? "" : "muted"), 1}, stop}, 4));
    }
    if (entries.size() > most) {
        entries_->addWidget(label(QString("and %1 more").arg(entries.size() - most), "muted"));
    }
}

}  // namespace tailscope::ui
