#pragma once

#include <QObject>
#include <atomic>
#include <filesystem>
#include <functional>
#include <map>
#include <string>
#include <vector>

#include "ui/editing/pending.h"
#include "ui/jobs/workers.h"

namespace tailscope {
class Workspace;
}

namespace tailscope::ui {

/// The pending decisions on the workspace's data sets, which all pages share. A change is visible
/// immediately, and is saved in order on a background thread. `Requests` would drop superseded
/// writes, and the job queue would delay them behind a training run.
class Decisions : public QObject {
    Q_OBJECT

public:
    /// Makes it the data set in hand, and reloads it to pick up other reviewers' decisions.
    void open(const std::filesystem::path& workspace, const std::string& dataset);
    /// The data set in hand if it has anything to undo or redo, and otherwise any that has.
    [[nodiscard]] std::string current() const;
    [[nodiscard]] const PendingPtr& pending(const std::string& dataset) const;

    /// Records the decisions as one batch. Throws InputError, and saves nothing, if one is invalid.
    void record(const std::string& dataset, std::vector<Decision> batch);
    /// Takes back this user's last batch.
    void undo(const std::string& dataset);
    /// Takes back the decisions at these positions, and later ones on the same rows.
    void revert(const std::string& dataset, const std::vector<std::size_t>& positions);
    /// Restores what was last taken back.
    void redo(const std::string& dataset);
    [[nodiscard]] bool canUndo(const std::string& dataset) const;
    [[nodiscard]] bool canRedo(const std::string& dataset) const;

    /// Calls `then` once all decisions so far have been saved.
    void whenSaved(std::function<void()> then);

Q_SIGNALS:
    void changed(const std::string& dataset);
    void undone(const std::string& dataset, const tailscope::Decision& first);
    void failed(const QString& message);

private:
    struct Book {
        PendingPtr pending = std::make_shared<const Pending>();
        std::vector<std::vector<Decision>> takenBack;
        std::size_t applied = 0;
        std::shared_ptr<std::atomic<std::int64_t>> writes =
            std::make_shared<std::atomic<std::int64_t>>();
    };

    void append(const std::string& dataset, std::vector<Decision> batch);
    void takeBack(const std::string& dataset, const std::vector<bool>& isGoing);
    void show(const std::string& dataset, PendingPtr pending);
    void save(const std::string& dataset, std::function<void(Workspace&)> write);

    std::filesystem::path workspace_;
    std::string inHand_;
    mutable std::map<std::string, Book> books_;
    Workers writer_;  ///< Declared last, so that writes finish before other members are destroyed.
};

}  // namespace tailscope::ui
