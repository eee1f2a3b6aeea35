#include "ui/dialogs/job_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>
#include <QScreen>
#include <utility>

#include "ui/dialogs/reading/read_form.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {

JobDialog::JobDialog(Shell& shell, QWidget* parent, const QString& title)
    : QDialog(parent->window()), shell_(shell) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    error_->setTextInteractionFlags(Qt::TextSelectableByMouse);
    error_->hide();
    for (JobQueue* queue : {&shell.jobs(), &shell.sideJobs()}) {
        connect(queue, &JobQueue::progressed, this, [this, queue] {
            if (running_ && queue == queue_) stage_->setText(qt(queue->progress().stage));
        });
    }
}

void JobDialog::setContent(const QString& introduction, QLayout* fields, const QString& action) {
    submit_ = button(action, [this] { submit(); }, "primary");
    QLabel* heading = label(windowTitle(), "title");
    heading->setMinimumWidth(520);
    setLayout(padded(column({column({heading, paragraph(introduction, "muted")}, 4), fields, error_,
                             row({{stage_, 1}, button("Cancel", [this] { reject(); }), submit_})},
                            16),
                     26, 22));
    layout()->setSizeConstraint(QLayout::SetFixedSize);
    submit_->setDefault(true);
}

void JobDialog::setAction(const QString& action) {
    submit_->setText(action);
}

void JobDialog::showError(const QString& message) {
    setTextOrHide(error_, withFieldNames(message));
}

void JobDialog::setReady(bool ready) {
    submit_->setEnabled(ready && !running_);
    // Focus the button so that Enter submits, unless the user is editing a field.
    const QWidget* focus = focusWidget();
    if (ready &&
        (focus == nullptr || focus->inherits("QPushButton") || focus->inherits("QTableView")))
        submit_->setFocus();
}

void JobDialog::start(Job job) {
    error_->hide();
    job.isShort = true;  // The user waits for it here, and must see its error here.
    queue_ = &shell_.queueFor(job);
    job.onEnd = [self = QPointer(this)](const JobEnd& end) {
        if (!self || !self->running_) return false;
        self->running_.reset();
        self->submit_->setEnabled(true);
        self->stage_->clear();
        self->showError(end.status == JobEnd::Status::Failed ? end.error : QString());
        if (end.status == JobEnd::Status::Done) self->accept();
        return true;
    };
    submit_->setEnabled(false);
    running_ = shell_.start(std::move(job));
}

void JobDialog::resizeEvent(QResizeEvent* event) {
    QDialog::resizeEvent(event);
    // An error or "Advanced" makes the dialog taller, which could push its buttons off the screen.
    const int beyond = frameGeometry().bottom() - screen()->availableGeometry().bottom();
    if (isVisible() && beyond > 0) move(x(), y() - beyond);
}

void JobDialog::reject() {
    if (const auto id = std::exchange(running_, {})) queue_->stop(*id);
    QDialog::reject();
}

}  // namespace tailscope::ui
