#include "ui/frame/row_panel.h"

#include <QBoxLayout>
#include <QPushButton>
#include <unordered_set>

#include "core/analysis/frequency/log_dataset.h"
#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/workbench/traffic/test_set.h"
#include "ui/editing/turn_editor.h"
#include "ui/frame/shell.h"
#include "ui/pages/page.h"
#include "ui/pages/train/try_box.h"
#include "ui/style/text.h"

namespace tailscope::ui {

RowPanel::RowPanel(Shell& shell, QWidget* window)
    : shell_(shell),
      editor_(new RowEditor([this](bool /*answered*/) { dismiss(); })),
      requests_(reportedRequests(shell, this)) {
    setRole(this, "rowPanel");
    setAccessibleName("Row panel");
    setLayout(padded(column({editor_}), 20, 8));
    serve(window);
    hide();
    connect(&shell.decisions(), &Decisions::changed, this, [window] { window->update(); });
    connect(&shell.state(), &WorkspaceState::changed, this, [this] {
        if (tryBox_ != nullptr && tryBox_->isVisible()) tryBox_->setRun(shell_.state().run());
    });
}

std::shared_ptr<const Pending> RowPanel::pendingOn(const std::string& dataset) const {
    return shell_.decisions().pending(dataset);
}

void RowPanel::act(RowAction action, const ChosenRows& chosen, QWidget* list) {
    dismiss();
    list_ = list;
    if (action == RowAction::Explain) return explain(chosen);

    const WorkspaceState& state = shell_.state();
    const Dataset& listed = *chosen.dataset;
    const auto rows =
        transformed(chosen.rows, [&listed](std::size_t row) { return listed.examples[row]; });
    if (state.data()->dataset->ref == listed.ref &&
        std::ranges::count(state.labelled(), listed.ref) > 0)
        return decide(action, {state.data()->dataset,
                               rows,
                               {.intents = state.data()->profile.intents,
                                .slotTypes = state.data()->profile.slotTypes,
                                .functions = state.data()->profile.functions}});

    const auto load = [name = listed.ref.name, rows](Workspace& workspace, const Task& /*task*/) {
        Subject subject{workspace.dataset({name})};
        std::unordered_set<std::string> ids;
        for (const Example& row : rows) ids.insert(row.id);
        std::ranges::copy_if(subject.latest->examples, std::back_inserter(subject.rows),
                             [&ids](const Example& row) { return ids.contains(row.id); });
        if (subject.rows.empty())
            throw InputError("That row is no longer in " + subject.latest->ref.toString() +
                             ", the latest version.");
        subject.labels = profileOf(*subject.latest);
        if (isLog(*subject.latest))
            subject.labels.intents = intentsForLog(workspace, *subject.latest);
        return subject;
    };
    shell_.decisions().open(state.path(), listed.ref.name);
    shell_.decisions().whenSaved([this, action, load] {
        requests_->ask(shell_.state().path(), load,
                       [this, action](const Subject& subject) { decide(action, subject); });
    });
}

void RowPanel::decide(RowAction action, const Subject& subject) {
    const DatasetPtr& latest = subject.latest;
    const PendingPtr pending = pendingOn(latest->ref.name);
    const auto rows = transformed(
        subject.rows, [&pending](const Example& row) { return pending->asDecided(row); });
    if (action == RowAction::Remove) return record(*latest, transformed(rows, Decision::remove));

    const bool isNew = action == RowAction::Add;
    if (isNew && isLog(*latest)) {
        Q_EMIT shell_.problemFound(
            "A log holds only what people said. Add the example to your training data.");
        return;
    }
    const Example start = isNew ? Example{.intent = rows.front().intent} : rows.front();
    const auto save = [this, latest, isNew](const Example& row) {
        record(*latest, {isNew ? Decision::add(row) : Decision::edit(row)});
    };
    const QString title = isNew ? "New example" : "Edit this " + qt(nameOf(start.split)) + " row";
    if (start.intent.empty() && !rows.front().program.empty()) {
        if (turnEditor_ == nullptr)
            layout()->addWidget(turnEditor_ =
                                    new TurnEditor([this](bool /*answered*/) { dismiss(); }));
        open(turnEditor_);
        turnEditor_->ask({title, start, subject.labels.functions, save});
        return;
    }

    RowEditor::Question question{
        title, action == RowAction::Tag ? RowEditor::Mode::Slots : RowEditor::Mode::Text, start,
        save};
    if (action == RowAction::Relabel) {
        question = {.title = qt("Relabel " + counted(std::ssize(rows), "row") + " as"),
                    .onAnswer = [this, latest, rows](const Example& answer) {
                        record(*latest, transformed(rows, [&answer](const Example& row) {
                            return Decision::relabel(row, answer.intent);
                        }));
                    }};
    }
    open(nullptr);
    editor_->ask(
        std::move(question), pending->intents(subject.labels.intents),
        pending->slotTypes(slotTypesByUse(*latest, start.intent), subject.labels.slotTypes));
}

void RowPanel::record(const Dataset& latest, std::vector<Decision> batch) {
    const PendingPtr pending = pendingOn(latest.ref.name);
    for (Decision& decision : batch) {
        if (!isLog(latest)) break;
        // A row that was picked from a list is no part of the log's random sample.
        const Decision* earlier = pending->on({.id = decision.subject});
        decision.forTraining = earlier == nullptr || earlier->forTraining;
        if (decision.action == Decision::Action::Relabel) decision.action = Decision::Action::Edit;
    }
    shell_.decisions().record(latest.ref.name, std::move(batch));
}

void RowPanel::explain(const ChosenRows& chosen) {
    const Example& row = chosen.dataset->examples[chosen.rows.front()];
    if (row.intent.empty() && !row.program.empty()) {
        Q_EMIT shell_.programWanted(row);
        return;
    }
    if (tryBox_ == nullptr) {
        layout()->addWidget(tryBox_ = new TryBox(shell_));
        tryBox_->becomeExplanation(
            iconButton("close", "Close the explanation (Esc)", [this] { dismiss(); }));
    }
    open(tryBox_);
    tryBox_->setRun(shell_.state().run());
    tryBox_->explain(chosen.variant.isEmpty() ? qt(row.text) : chosen.variant, row.intent);
}

void RowPanel::follow(const ChosenRows& chosen, const QWidget* list) {
    if (list == list_ && tryBox_ != nullptr && tryBox_->isVisible()) explain(chosen);
}

void RowPanel::open(QWidget* part) {
    Q_EMIT openChanged(true);
    if (part != nullptr) part->show();
    show();
}

void RowPanel::dismiss() {
    requests_->cancel();
    if (isHidden()) return;
    if (list_ && list_->isVisible()) list_->setFocus();
    hide();
    for (QWidget* part : std::initializer_list<QWidget*>{editor_, turnEditor_, tryBox_}) {
        if (part != nullptr) part->hide();
    }
    Q_EMIT openChanged(false);
}

}  // namespace tailscope::ui
