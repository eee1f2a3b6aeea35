#pragma once

#include <QObject>
#include <QString>
#include <QThreadPool>
#include <cstdint>
#include <functional>
#include <stop_token>
#include <utility>

#include "core/base/task.h"

namespace tailscope::ui {

/// What a worker leaves for the GUI thread to do.
using Continuation = std::function<void()>;

/// One question that a view keeps asking, answered off the GUI thread. Requests are numbered and
/// only the newest is answered, so a slow old answer never overwrites a new one.
class Requests : public QObject {
    Q_OBJECT

public:
    explicit Requests(QObject* parent = nullptr);

    /// Stops the workers and waits for them; nothing is delivered afterwards.
    ~Requests() override;

    /// Runs `work(task)` on a worker, then `deliver(its result)` on this thread. `work` may
    /// capture only values and pointers to immutable things.
    template <typename Work, typename Deliver>
    void ask(Work work, Deliver deliver) {
        start([work = std::move(work), deliver = std::move(deliver)](const Task& task) {
            return Continuation([deliver, answer = work(task)] { deliver(answer); });
        });
    }

    /// Forgets the request in hand, and asks its worker to stop.
    void cancel();

    [[nodiscard]] bool isPending() const { return pending_; }

Q_SIGNALS:
    /// The newest request threw.
    void failed(const QString& message);

private:
    void start(std::function<Continuation(const Task&)> work);

    QThreadPool workers_;
    std::stop_source stop_;
    std::uint64_t newest_ = 0;
    bool pending_ = false;
};

}  // namespace tailscope::ui
