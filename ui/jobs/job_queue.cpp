#include "ui/jobs/job_queue.h"

#include <QCoreApplication>
#include <algorithm>
#include <exception>
#include <utility>

#include "core/base/failure.h"
#include "core/store/workspace.h"

namespace tailscope::ui {

JobQueue::JobQueue() {
    connect(this, &JobQueue::workDone, this, &JobQueue::finish, Qt::QueuedConnection);
    ticker_.setInterval(150);
    connect(&ticker_, &QTimer::timeout, this, [this] {
        if (const auto fraction = progress().fraction) {
            timeLeft_.record(stopwatch_.seconds(), *fraction);
        }
        Q_EMIT progressed();
    });
}

JobQueue::~JobQueue() {
    shutDown();
}

std::uint64_t JobQueue::add(std::filesystem::path workspace, Job job) {
    const std::uint64_t id = ++lastId_;
    entries_.push_back({id, std::move(workspace), std::move(job)});
    startNext();
    Q_EMIT entriesChanged();
    return id;
}

void JobQueue::stop(std::uint64_t id) {
    const auto found = std::ranges::find(entries_, id, &Entry::id);
    if (found == entries_.end()) return;
    if (found == entries_.begin() && worker_.joinable()) {
        worker_.request_stop();
    } else {
        const Job job = std::move(found->job);
        entries_.erase(found);
        if (job.onEnd)
            job.onEnd({.status = JobEnd::Status::Stopped, .started = false, .title = job.title});
    }
    Q_EMIT entriesChanged();
}

void JobQueue::stopAll() {
    while (entries_.size() > 1) stop(entries_.back().id);
    if (isBusy()) stop(entries_.front().id);
}

void JobQueue::shutDown() {
    ticker_.stop();
    worker_ = {};
    outcome_ = {};
    entries_.clear();
    QCoreApplication::removePostedEvents(this, QEvent::MetaCall);
}

Progress JobQueue::progress() const {
    const std::scoped_lock lock(progressMutex_);
    return progress_;
}

void JobQueue::startNext() {
    if (entries_.empty() || worker_.joinable()) return;
    progress_ = {};
    stopwatch_ = {};
    timeLeft_ = {};
    ticker_.start();
    worker_ = std::jthread(
        [this, entry = entries_.front()](const std::stop_token& stop) { work(entry, stop); });
    if (const auto& onStart = entries_.front().job.onStart) onStart();
}

void JobQueue::work(const Entry& entry, const std::stop_token& stop) {
    JobEnd end{.title = entry.job.title};
    const Task task{.stop = stop,
                    .onProgress =
                        [this](const Progress& progress) {
                            const std::scoped_lock lock(progressMutex_);
                            progress_ = progress;
                        },
                    .onWarning =
                        [this, &end](const std::string& message) {
                            const std::scoped_lock lock(progressMutex_);
                            end.warnings << QString::fromStdString(message);
                        }};
    Continuation continuation;
    try {
        Workspace workspace(entry.workspace);
        continuation = entry.job.work(workspace, task);
    } catch (const Stopped&) {
        end.status = JobEnd::Status::Stopped;
    } catch (const std::exception& error) {
        end.status = JobEnd::Status::Failed;
        end.error = QString::fromStdString(describeFailure(error));
    }
    outcome_ = {std::move(end), std::move(continuation)};
    Q_EMIT workDone(QPrivateSignal());
}

void JobQueue::finish() {
    worker_ = {};
    auto [end, continuation] = std::exchange(outcome_, {});
    ticker_.stop();
    end.seconds = stopwatch_.seconds();
    const Job job = std::move(entries_.front().job);
    entries_.pop_front();

    if (continuation) continuation();
    const bool shown = job.onEnd && job.onEnd(end);
    if (end.status == JobEnd::Status::Failed ? !shown : !end.warnings.isEmpty()) {
        Q_EMIT needsAttention(end);
    }
    Q_EMIT ended(end);
    startNext();
    Q_EMIT entriesChanged();
}

}  // namespace tailscope::ui
