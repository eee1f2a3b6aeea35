#include "ui/pages/traffic/group_labeller.h"

#include <QComboBox>
#include <QDialog>
#include <QGridLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "core/base/wording.h"
#include "core/workbench/traffic/labelling.h"
#include "core/workbench/traffic/test_set.h"
#include "ui/editing/decision_log.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/style/text.h"

namespace tailscope::ui {

GroupLabeller::GroupLabeller(Shell& shell, DecisionLog& log)
    : shell_(shell),
      log_(log),
      undo_(button(
          "Undo", [this] { log_.undo(); }, "link")),
      requests_(reportedRequests(shell, this)) {
    auto* grid = new QGridLayout;
    grid->setContentsMargins({});
    grid->setSpacing(6);
    grid->addWidget(name_, 0, 0);
    grid->addWidget(button("Make a new intent", [this] { makeIntent(); }), 0, 1);
    grid->addWidget(existing_, 1, 0);
    grid->addWidget(button("Add to this intent",
                           [this] { labelAs(existing_->currentText().toStdString(), true); }),
                    1, 1);
    const auto decline = [this] {
        labelAs(outOfScopeLabel(*traffic_->index->log(), *traffic_->index->labelled()), false);
    };
    grid->addWidget(button("Mark out of scope", decline), 1, 2);
    grid->setColumnStretch(0, 1);
    actions_ = panel(grid);
    setLayout(column({{table_, 1}, row({{state_, 1}, undo_}), actions_}, 4));
    connect(name_, &QLineEdit::returnPressed, this, [this] { makeIntent(); });
    connect(table_, &TickTable::changed, this, [this] { showState(); });
    connect(&log, &DecisionLog::changed, this, [this] { showState(); });
    connect(&log, &DecisionLog::undone, this, [this] {
        if (isVisible() && traffic_) load();
    });
}

void GroupLabeller::present(TrafficPtr traffic, Points points, const std::string& newName,
                            const std::string& nearestIntent) {
    traffic_ = std::move(traffic);
    points_ = std::move(points);
    name_->setText(qt(newName));
    existing_->clear();
    existing_->addItem(qt(nearestIntent));
    table_->setRows({});
    load();
}

std::vector<std::string> GroupLabeller::intents() const {
    std::vector<std::string> all = log_.pending()->intents(knownIntents_);
    std::erase(all, outOfScopeLabel(*traffic_->index->log(), *traffic_->index->labelled()));
    return all;
}

void GroupLabeller::load() {
    actions_->setEnabled(false);
    log_.whenSaved([this] {
        requests_->ask(
            shell_.state().path(),
            [traffic = traffic_, points = points_](Workspace& workspace, const Task& task) {
                return openRowsAt(workspace, *traffic, points, task);
            },
            [this](const Queue& queue) {
                knownIntents_ = queue.intents;
                const QString chosen = existing_->currentText();
                existing_->clear();
                for (const std::string& intent : intents()) existing_->addItem(qt(intent));
                existing_->setCurrentText(chosen);
                table_->setRows(queue.proposals->examples);
            });
    });
}

void GroupLabeller::showState() {
    const auto chosen = std::ssize(table_->seenAndTicked());
    std::string text = counted(chosen, "ticked row") + " will be labelled.";
    if (table_->unseen() > 0)
        text += " Scroll to include " + withCommas(table_->unseen()) + " more.";
    state_->setText(table_->model()->rowCount() == 0 ? "No row is open here." : qt(text));
    actions_->setEnabled(chosen > 0);
    undo_->setEnabled(log_.canUndo());
}

void GroupLabeller::makeIntent() {
    const std::string name = cleanLabel(name_->text().toStdString());
    const std::vector<std::string> all = intents();
    const auto same = std::ranges::find(all, normalise(name), normalise);
    labelAs(same == all.end() ? name : *same, false);
}

void GroupLabeller::labelAs(const std::string& intent, bool keepsSlots) {
    if (intent.empty()) {
        state_->setText("Name the intent first.");
        name_->setFocus();
        return;
    }
    std::vector<Decision> batch;
    for (Example& row : table_->seenAndTicked()) {
        row.intent = intent;
        if (!keepsSlots) row.slots.clear();
        batch.push_back(Decision::edit(row));
        batch.back().forTraining = true;
    }
    log_.record(std::move(batch));
    existing_->addItem(qt(intent));
    existing_->setCurrentIndex(existing_->count() - 1);
    table_->setFocus();
    load();
}

void openGroupLabeller(Shell& shell, QWidget* parent, const TrafficPtr& traffic, Points points,
                       std::function<void()> onClosed) {
    auto* dialog = new QDialog(parent);
    dialog->setWindowTitle("Label rows of the log");
    auto* log = new DecisionLog(shell.decisions(), dialog);
    log->open(shell.state().path(), traffic->index->log()->ref.name);
    auto* labeller = new GroupLabeller(shell, *log);
    const std::string nearest = traffic->guesses[points.front()].intent;
    labeller->present(traffic, std::move(points), {}, nearest);
    dialog->setLayout(
        padded(column({{card(labeller), 1},
                       row({spring, button("Done", [dialog] { dialog->accept(); })})}),
               16, 16));
    for (QPushButton* each : dialog->findChildren<QPushButton*>()) each->setAutoDefault(false);
    QObject::connect(dialog, &QDialog::finished, dialog,
                     [dialog, log, onClosed = std::move(onClosed)] {
                         log->whenSaved([dialog, onClosed] {
                             dialog->deleteLater();
                             if (onClosed) onClosed();
                         });
                     });
    dialog->resize(720, 620);
    dialog->open();
}

}  // namespace tailscope::ui
