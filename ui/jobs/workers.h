#pragma once

#include <QObject>
#include <condition_variable>
#include <cstddef>
#include <deque>
#include <functional>
#include <mutex>
#include <stop_token>
#include <thread>
#include <vector>

namespace tailscope::ui {

/// A callback that a worker returns, to be run on the GUI thread.
using Continuation = std::function<void()>;

/// A small thread pool. It starts work in order, and runs each returned continuation on this
/// object's thread. It uses std::mutex, since the thread sanitizer cannot see Qt's locks.
class Workers : public QObject {
    Q_OBJECT

public:
    /// Must not throw. May return an empty continuation.
    using Work = std::function<Continuation()>;

    /// `most` is the maximum number of threads, which are started on demand.
    explicit Workers(std::size_t most = 1);

    /// Waits for all submitted work, and runs no more continuations.
    ~Workers() override;

    void start(Work work);

    /// Discards the work that no thread has started.
    void dropWaiting();

Q_SIGNALS:
    void answered(QPrivateSignal);

private:
    void serve(const std::stop_token& closing);
    void deliverOne();

    std::size_t most_;
    std::mutex mutex_;
    std::condition_variable_any wake_;
    std::deque<Work> waiting_;
    std::deque<Continuation> answers_;
    std::size_t busy_ = 0;
    std::vector<std::jthread> threads_;
};

}  // namespace tailscope::ui
