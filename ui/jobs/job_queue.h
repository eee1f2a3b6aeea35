#pragma once

#include <QObject>
#include <QStringList>
#include <QTimer>
#include <cstdint>
#include <deque>
#include <filesystem>
#include <functional>
#include <mutex>
#include <optional>
#include <thread>
#include <utility>

#include "core/base/stopwatch.h"
#include "ui/jobs/requests.h"
#include "ui/jobs/time_left.h"

namespace tailscope {
class Workspace;
}

namespace tailscope::ui {

struct JobEnd {
    enum class Status : std::uint8_t { Done, Stopped, Failed };

    Status status = Status::Done;
    bool started = true;  ///< False for a job that was stopped while it waited.
    QString title;
    QString error;
    QStringList warnings;
    double seconds = 0;
};

/// Work that writes to a workspace, or takes long enough to need progress and Stop.
struct Job {
    QString title;  ///< "Train tiny on snips".
    /// Runs on the worker, with a connection of its own. What it returns, if anything, then runs on
    /// the GUI thread.
    std::function<Continuation(Workspace&, const Task&)> work;
    std::function<void()> onStart;
    /// Also called for a job that is stopped while it waits. Returns true if it has shown the
    /// job's error itself.
    std::function<bool(const JobEnd&)> onEnd;
};

/// Runs jobs one at a time, in order, off the GUI thread.
class JobQueue : public QObject {
    Q_OBJECT

public:
    struct Entry {
        std::uint64_t id = 0;
        std::filesystem::path workspace;
        Job job;
    };

    JobQueue();
    ~JobQueue() override;

    /// Returns the job's id.
    std::uint64_t add(std::filesystem::path workspace, Job job);

    /// Asks the job to stop if it is running, and drops it if it is waiting.
    void stop(std::uint64_t id);
    void stopAll();

    /// Stops the running job and waits for it, with no more calls to anyone.
    void shutDown();

    /// The running job first.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    [[nodiscard]] bool isBusy() const { return !entries_.empty(); }
    [[nodiscard]] bool isStopping() const { return worker_.get_stop_token().stop_requested(); }

    /// Of the running job.
    [[nodiscard]] Progress progress() const;
    [[nodiscard]] std::optional<double> secondsLeft() const { return timeLeft_.seconds(); }

Q_SIGNALS:
    void entriesChanged();
    /// A few times a second while a job runs, however often the job itself reports.
    void progressed();
    void ended(const tailscope::ui::JobEnd& end);
    /// A failure that the job did not show itself, or warnings.
    void needsAttention(const tailscope::ui::JobEnd& end);
    void workDone(QPrivateSignal);

private:
    void startNext();
    void work(const Entry& entry, const std::stop_token& stop);
    void finish();

    std::deque<Entry> entries_;
    std::uint64_t lastId_ = 0;
    QTimer ticker_;
    Stopwatch stopwatch_;
    TimeLeft timeLeft_;
    mutable std::mutex progressMutex_;
    Progress progress_;
    std::pair<JobEnd, Continuation> outcome_;  ///< The worker's, until it is joined.
    std::jthread worker_;
};

}  // namespace tailscope::ui
