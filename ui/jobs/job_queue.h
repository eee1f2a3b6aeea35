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
    bool started = true;  ///< False if the job was stopped while still queued.
    QString title;
    QString error;
    QStringList warnings;
    double seconds = 0;
};

/// Work that writes to a workspace, or takes long enough to need progress and Stop.
struct Job {
    QString title;         ///< "Train tiny on snips".
    bool isShort = false;  ///< It trains nothing, and so need not wait for a job that does.
    /// Runs on the worker thread, with its own database connection. The continuation that it
    /// returns, if any, then runs on the GUI thread.
    std::function<Continuation(Workspace&, const Task&)> work;
    std::function<void()> onStart;
    /// Called however the job ends, even if it never started. Returns true if it has shown the
    /// job's error, so that the window need not.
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

    /// Asks the job to stop if it is running, or removes it if it is queued.
    void stop(std::uint64_t id);
    void stopAll();

    /// Stops the running job and joins its thread, without calling any more callbacks.
    void shutDown();

    /// In order of execution, starting with the running job.
    [[nodiscard]] const std::deque<Entry>& entries() const { return entries_; }
    [[nodiscard]] bool isBusy() const { return !entries_.empty(); }
    [[nodiscard]] bool isStopping() const { return worker_.get_stop_token().stop_requested(); }

    /// The running job's progress.
    [[nodiscard]] Progress progress() const;
    [[nodiscard]] std::optional<double> secondsLeft() const { return timeLeft_.seconds(); }

Q_SIGNALS:
    void entriesChanged();
    /// Emitted a few times a second while a job runs, however often the job reports progress.
    void progressed();
    void ended(const tailscope::ui::JobEnd& end);
    /// Emitted when a job ends with warnings, or with an error that its `onEnd` did not show.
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
    std::pair<JobEnd, Continuation> outcome_;  ///< Owned by the worker until it is joined.
    std::jthread worker_;
};

}  // namespace tailscope::ui
