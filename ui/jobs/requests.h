#pragma once

#include <QObject>
#include <QString>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <memory>
#include <stop_token>
#include <utility>

#include "core/base/task.h"
#include "ui/jobs/workers.h"

namespace tailscope {
class Workspace;
}

namespace tailscope::ui {

/// Runs a view's background queries off the GUI thread. Requests are numbered and only the newest
/// result is delivered, so a slow old result never overwrites a new one.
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

    /// Like `ask`, but calls `work(workspace, task)` with its own connection to the workspace.
    template <typename Work, typename Deliver>
    void ask(const std::filesystem::path& workspace, Work work, Deliver deliver) {
        start(workspace, [work = std::move(work), deliver = std::move(deliver)](Workspace& opened,
                                                                                const Task& task) {
            return Continuation([deliver, answer = work(opened, task)] { deliver(answer); });
        });
    }

    /// Discards the pending request, and asks its worker to stop.
    void cancel();

    [[nodiscard]] bool isPending() const { return pending_; }
    /// The progress that the newest request has reported, from 0 to 1.
    [[nodiscard]] double progress() const { return *progress_; }

Q_SIGNALS:
    /// Emitted when the newest request throws.
    void failed(const QString& message);

private:
    void start(std::function<Continuation(const Task&)> work);
    void start(const std::filesystem::path& workspace,
               std::function<Continuation(Workspace&, const Task&)> work);

    std::stop_source stop_;
    std::uint64_t newest_ = 0;
    bool pending_ = false;
    std::shared_ptr<std::atomic<double>> progress_ = std::make_shared<std::atomic<double>>();
    /// Two threads, so that a stale request that is slow to stop does not delay the new one.
    Workers workers_{2};
};

}  // namespace tailscope::ui
