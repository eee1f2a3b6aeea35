#pragma once

#include <QDialog>
#include <cstdint>
#include <optional>

#include "ui/jobs/job_queue.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class Shell;

/// A form that starts a job. It stays open until the job is done, so that an error appears beside
/// the fields that can fix it. It deletes itself when closed.
class JobDialog : public QDialog {
public:
    void reject() override;

protected:
    JobDialog(Shell& shell, QWidget* parent, const QString& title);

    /// `action` is the text of the button that calls `submit`.
    void setContent(const QString& introduction, QLayout* fields, const QString& action);

    void setAction(const QString& action);

    /// Shows the message under the fields. An empty message hides it.
    void showError(const QString& message);

    /// Enables or disables the submit button. It starts enabled.
    void setReady(bool ready);

    /// Must call `start`, either directly or after a further prompt.
    virtual void submit() = 0;
    void start(Job job);

    [[nodiscard]] Shell& shell() const { return shell_; }

    void resizeEvent(QResizeEvent* event) override;

private:
    Shell& shell_;
    QLabel* error_ = paragraph({}, "error", "Error");
    QLabel* stage_ = shortLabel({}, "muted");
    QPushButton* submit_ = nullptr;
    JobQueue* queue_ = nullptr;
    std::optional<std::uint64_t> running_;
};

}  // namespace tailscope::ui
