#pragma once

#include <QObject>
#include <QPointer>

#include "ui/editing/decisions.h"

namespace tailscope::ui {

/// The part of the shared `Decisions` that concerns one data set.
class DecisionLog : public QObject {
    Q_OBJECT

public:
    DecisionLog(Decisions& all, QObject* parent);

    void open(const std::filesystem::path& workspace, const std::string& dataset);
    [[nodiscard]] const PendingPtr& pending() const { return all_.pending(dataset_); }

    void record(std::vector<Decision> batch) { all_.record(dataset_, std::move(batch)); }
    void undo() { all_.undo(dataset_); }
    void revert(const std::vector<std::size_t>& positions) { all_.revert(dataset_, positions); }
    [[nodiscard]] bool canUndo() const { return all_.canUndo(dataset_); }

    /// Does not call `then` if this object is gone by then.
    void whenSaved(std::function<void()> then);

Q_SIGNALS:
    void changed();
    void undone(const tailscope::Decision& first);

private:
    Decisions& all_;
    std::string dataset_;
};

}  // namespace tailscope::ui
