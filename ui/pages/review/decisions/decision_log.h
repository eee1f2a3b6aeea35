#pragma once

#include <QObject>
#include <atomic>
#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

#include "ui/jobs/workers.h"
#include "ui/pages/review/decisions/pending.h"

namespace tailscope {
class Workspace;
}

namespace tailscope::ui {

/// One data set's decisions. A change shows at once, and is saved behind the reviewer's back, in
/// order. Neither `Requests` nor the job queue would do: one drops work that is overtaken, and the
/// other would keep a decision waiting behind a training run.
class DecisionLog : public QObject {
    Q_OBJECT

public:
    explicit DecisionLog(QObject* parent);

    /// Also reads the same data set again, for what others have decided.
    void open(const std::filesystem::path& workspace, const std::string& dataset);

    /// As one batch. Throws InputError, and saves nothing, if one is not valid.
    void record(std::vector<Decision> decisions);

    /// Takes back this user's last batch, and returns it.
    std::vector<Decision> undo();
    [[nodiscard]] bool canUndo() const { return lastOwn() != nullptr; }

    [[nodiscard]] const PendingPtr& pending() const { return pending_; }

    /// Calls `then` once the workspace holds everything that was decided so far.
    void whenSaved(std::function<void()> then);

Q_SIGNALS:
    void changed();
    void failed(const QString& message);

private:
    [[nodiscard]] const Decision* lastOwn() const;
    void show(PendingPtr pending);
    void save(std::function<void(Workspace&)> write);

    std::filesystem::path workspace_;
    std::string dataset_;
    std::string user_;
    PendingPtr pending_ = std::make_shared<const Pending>();
    std::atomic<std::int64_t> newest_ = 0;
    Workers writer_;  ///< Last, so that everything is saved before the rest goes.
};

}  // namespace tailscope::ui
