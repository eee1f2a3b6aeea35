#include "ui/dialogs/list_dialog.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPointer>
#include <QPushButton>
#include <utility>

#include "ui/frame/shell.h"
#include "ui/widgets/figure_table.h"

namespace tailscope::ui {

ListDialog::ListDialog(Shell& shell, QWidget* parent, const QString& title)
    : QDialog(parent->window()), shell_(shell) {
    setAttribute(Qt::WA_DeleteOnClose);
    setWindowTitle(title);
    message_->hide();
    connect(requests_, &Requests::failed, this,
            [this](const QString& error) { say(error, "error"); });
    resize(920, 580);
}

void ListDialog::setContent(QLayout* body, QLayout* actions) {
    QPushButton* close = button("Close", [this] { reject(); });
    setLayout(padded(
        column({label(windowTitle(), "title"), {body, 1}, message_, row({actions, spring, close})},
               12),
        26, 22));
}

void ListDialog::say(const QString& message, const char* role) {
    setRole(message_, role);
    setTextOrHide(message_, message);
}

void ListDialog::start(const QString& title, std::function<QString(Workspace&, const Task&)> work) {
    say(shell_.jobs().isBusy() ? "Waiting for the job that is running…" : "Working…", "muted");
    const QPointer self(this);
    shell_.start({.title = title,
                  .work = [self, work = std::move(work)](Workspace& workspace,
                                                         const Task& task) -> Continuation {
                      return [self, outcome = work(workspace, task)] {
                          if (self) self->say(outcome, "strong");
                      };
                  },
                  .onEnd =
                      [self, state = &shell_.state()](const JobEnd& end) {
                          state->reload();
                          if (!self) return false;
                          if (end.status != JobEnd::Status::Done) self->say(end.error, "error");
                          self->refresh();
                          return true;
                      }});
}

std::vector<std::string> ListDialog::selectedIn(const FigureTable& table, int column) {
    std::vector<std::string> texts;
    for (const QModelIndex& index : table.selectionModel()->selectedRows(column))
        texts.push_back(
            static_cast<const TableModel*>(table.model())->cell(index).text.toStdString());
    return texts;
}

}  // namespace tailscope::ui
