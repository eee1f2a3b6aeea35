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

/// What a worker leaves for the GUI thread to do.
using Continuation = std::function<void()>;

/// A few threads that take work in order, and hand what each piece returns to this object's thread.
/// Everything crosses under a standard mutex, since the thread sanitizer cannot see Qt's locks.
class Workers : public QObject {
    Q_OBJECT

public:
    /// It must not throw, and may return nothing.
    using Work = std::function<Continuation()>;

    /// A thread is started only when there is work for it.
    explicit Workers(std::size_t most = 1);

    /// Finishes the work that was started, and delivers nothing more.
    ~Workers() override;

    void start(Work work);

    /// Forgets the work that no thread has begun.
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
