#include "ui/dialogs/reading/read_dialog.h"

#include <QBoxLayout>
#include <QDropEvent>
#include <QLabel>
#include <QPushButton>
#include <QScrollArea>
#include <utility>

#include "core/formats/unread_table.h"
#include "ui/dialogs/reading/read_form.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

ReadDialog::ReadDialog(Shell& shell, QWidget* parent, const Wording& wording, bool ofPredictions)
    : JobDialog(shell, parent, wording.title),
      ofPredictions_(ofPredictions),
      form_(new ReadForm(ofPredictions, [this] { reread(); })),
      again_(button("Read again", [this] { read(); }, "link")) {
    const auto chooseFiles = [this] {
        choose(ofPredictions_ ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
    };
    QScrollArea* fields = scrolling(form_);
    fields->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);
    side_ = column({{fields, 1}}, 4);
    QWidget* side = panel(side_);
    side->setFixedSize(370, 456);
    QLayout* heading =
        row({{names_, 1},
             again_,
             button(ofPredictions ? "File…" : "Files…", chooseFiles, "link", "import"),
             button(
                 "Folder…", [this] { choose(QFileDialog::Directory); }, "link", "folder")},
            4);
    QWidget* sheet = card(column({heading, {pane_, 1}}, 4), 16, 10);
    sheet->setFixedSize(740, 456);
    setContent(wording.introduction, row({side, sheet}, 14), wording.title);
    setReady(false);
    setAcceptDrops(true);
    again_->hide();
    again_->setToolTip("After a change to the files.");
    pane_->showEmpty({"import", "Choose a file, or drop one here", wording.wanted, "Choose a file…",
                      chooseFiles});

    pause_->setSingleShot(true);
    pause_->setInterval(250);
    ticker_->setInterval(400);
    connect(ticker_, &QTimer::timeout, this, [this] {
        pane_->showEmpty(
            {"import", "Reading…", QString("%1%").arg(qRound(100 * requests_->progress()))});
    });
    connect(pause_, &QTimer::timeout, this, [this] { read(); });
    connect(requests_, &Requests::failed, this,
            [this](const QString& message) { refuse(message, {}); });
}

void ReadDialog::setPaths(Paths paths) {
    paths_ = std::move(paths);
    names_->setText(namesOf(paths_));
    again_->show();
    pathsChanged();
    pane_->showEmpty({.icon = "import", .title = "Reading…"});
    read();
}

void ReadDialog::addBelowForm(QWidget* control) {
    side_->addLayout(row({control, spring}));
}

void ReadDialog::choose(QFileDialog::FileMode mode) {
    askWhatToOpen(this, windowTitle(), mode, {}, [this](const Paths& paths) { setPaths(paths); });
}

void ReadDialog::reread() {
    if (paths_.empty()) return;
    requests_->cancel();
    ticker_->stop();
    setReady(false);
    pause_->start();
}

void ReadDialog::read() {
    pause_->stop();
    setReady(false);
    preview_ = {};
    // The old preview stays until the first tick, so that small files do not flicker on each edit.
    ticker_->start();
    requests_->ask(
        [this, work = reader()](const Task& task) -> Continuation {
            QStringList warnings;
            try {
                Preview made =
                    work({task.stop, task.onProgress, [&warnings](const std::string& text) {
                              warnings << withFieldNames(qt(text));
                          }});
                made.warnings = warnings;
                return [this, made] { present(made); };
            } catch (const UnreadTable& unread) {
                return [this, message = qt(unread.what()), columns = unread.columns] {
                    refuse(message, columns);
                };
            }
        },
        [](const Continuation& show) { show(); });
}

void ReadDialog::present(const Preview& preview) {
    ticker_->stop();
    preview_ = preview;
    form_->showFound(preview.sources);
    pane_->present(preview);
    previewed(preview);
    setReady(true);
}

void ReadDialog::refuse(const QString& message, const std::vector<std::string>& columns) {
    ticker_->stop();
    form_->showUnread(columns);
    pane_->showError(withFieldNames(message));
}

void ReadDialog::dragEnterEvent(QDragEnterEvent* event) {
    const Paths dropped = droppedFiles(*event);
    if (ofPredictions_ && dropped.size() > 1) event->ignore();
}

void ReadDialog::dropEvent(QDropEvent* event) {
    if (Paths dropped = droppedFiles(*event); !dropped.empty()) setPaths(std::move(dropped));
}

}  // namespace tailscope::ui
