#pragma once

#include <QDialog>
#include <string>
#include <vector>

#include "ui/jobs/job_queue.h"
#include "ui/jobs/requests.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {

class FigureTable;
class Shell;

/// A dialog that lists part of the workspace, and stays open while its jobs change that part. It
/// deletes itself when closed.
class ListDialog : public QDialog {
protected:
    ListDialog(Shell& shell, QWidget* parent, const QString& title);

    void setContent(QLayout* body, QLayout* actions);

    /// Reloads the content through `requests`. Also called after each of the dialog's jobs.
    virtual void refresh() = 0;

    /// Queues a job. `work` returns a sentence that reports the result.
    void start(const QString& title, std::function<QString(Workspace&, const Task&)> work);

    /// The texts in that column of the selected rows.
    static std::vector<std::string> selectedIn(const FigureTable& table, int column);

    [[nodiscard]] Shell& shell() const { return shell_; }
    [[nodiscard]] Requests& requests() const { return *requests_; }

private:
    void say(const QString& message, const char* role);

    Shell& shell_;
    QLabel* message_ = paragraph({}, "", "Outcome");
    Requests* requests_ = new Requests(this);
};

}  // namespace tailscope::ui
