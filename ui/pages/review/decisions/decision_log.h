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

/// One data set's review decisions. A change is visible immediately, and is saved in order on a
/// background thread. `Requests` would drop superseded writes, and the job queue would delay them
/// behind a training run.
class DecisionLog : public QObject {
    Q_OBJECT

public:
    explicit DecisionLog(QObject* parent);

    /// Reopening the same data set reloads it, to pick up other reviewers' decisions.
    void open(const std::filesystem::path& workspace, const std::string& dataset);

    /// Records the decisions as one batch. Throws InputError, and saves nothing, if one is invalid.
    void record(std::vector<Decision> decisions);

    /// Undoes this user's last batch, and returns it.
    std::vector<Decision> undo();
    [[nodiscard]] bool canUndo() const { return lastOwn() != nullptr; }

    [[nodiscard]] const PendingPtr& pending() const { return pending_; }

    /// Calls `then` once all decisions so far have been saved.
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
    Workers writer_;  ///< Declared last, so that writes finish before other members are destroyed.
};

}  // namespace tailscope::ui
