// The actions behind the review panel's buttons and shortcut keys.

#include <algorithm>
#include <utility>

#include "core/base/ranges.h"
#include "core/base/wording.h"
#include "core/data/profile.h"
#include "core/program/reader.h"
#include "ui/editing/decision_log.h"
#include "ui/editing/turn_editor.h"
#include "ui/frame/workspace_state.h"
#include "ui/pages/review/decisions/removal_dialog.h"
#include "ui/pages/review/review_panel.h"
#include "ui/style/text.h"

namespace tailscope::ui {
Example ReviewPanel::asDecided(const ReviewItem& item) const {
    return log_.pending()->asDecided(queue_->exampleOf(item));
}

void ReviewPanel::decide(const Decide& decideOne) {
    std::vector<Decision> batch;
    for (const ReviewItem* item : table_->chosen()) decideOne(*item, batch);
    record(std::move(batch));
    table_->advance();
}

void ReviewPanel::record(std::vector<Decision> batch) {
    for (Decision& decision : batch) decision.forTraining = queue_ && queue_->forTraining;
    log_.record(std::move(batch));
}

void ReviewPanel::keepScreen() {
    std::vector<Decision> batch;
    for (const ReviewItem* item : table_->onScreen()) {
        const Example row = asDecided(*item);
        if (log_.pending()->on(row) == nullptr && row.isLabelled())
            batch.push_back(Decision::edit(row));
    }
    record(std::move(batch));
    table_->turnPage();
}

std::vector<std::string> ReviewPanel::intents() const {
    return log_.pending()->intents(showsSample() ? queue_->intents : data_->profile.intents);
}

void ReviewPanel::ask(RowEditor::Question question) {
    const Dataset& labelled = queue_ ? queue_->dataset() : *data_->dataset;
    const std::vector<std::string> slotTypes = log_.pending()->slotTypes(
        slotTypesByUse(labelled, question.start.intent), data_->profile.slotTypes);
    editor_->ask(std::move(question), intents(), slotTypes);
    actions_->hide();
}

void ReviewPanel::askForTurn(const QString& title, const Example& start,
                             Decision (*decisionOf)(const Example&)) {
    work_->hide();
    actions_->hide();
    turnEditor_->ask({title, start, data_->profile.functions,
                      [this, decisionOf](const Example& row) { log_.record({decisionOf(row)}); }});
}

void ReviewPanel::afterEditor(bool answered) {
    work_->show();
    actions_->show();
    takeFocus();
    if (!answered) toEdit_.clear();
    if (toEdit_.empty()) return;
    toEdit_.pop_front();
    toEdit_.empty() ? table_->advance() : editNext();
}

void ReviewPanel::keep() {
    const auto lacksLabel = [this](const ReviewItem* item) {
        return !queue_->exampleOf(*item).isLabelled();
    };
    if (std::ranges::any_of(table_->chosen(), lacksLabel)) {
        relabel();
        return;
    }
    decide([this](const ReviewItem& item, std::vector<Decision>& batch) {
        Example original = queue_->exampleOf(item);
        original.intent = log_.pending()->renamed(original.intent);
        // A log's row has no stored labels, so keeping it saves the proposed ones as an edit.
        if (showsSample()) {
            batch.push_back(Decision::edit(original));
            return;
        }
        // Keep does not change the intent, so first revert any earlier relabelling.
        if (!original.intent.empty() && original.intent != asDecided(item).intent)
            batch.push_back(Decision::relabel(original, original.intent));
        batch.push_back(Decision::keep(original));
    });
}

void ReviewPanel::accept() {
    if (std::ranges::any_of(table_->chosen(), &ReviewItem::isAboutProgram)) {
        takeRivals();
        return;
    }
    // A suggested slot has no span, so the reviewer must mark it in the editor.
    if (table_->chosen().front()->alternative.kind == LabelKind::Slot) {
        edit(RowEditor::Mode::Slots);
        return;
    }
    relabelAs(
        [this](const ReviewItem& item) { return log_.pending()->renamed(item.alternative.name); });
}

void ReviewPanel::takeRivals() {
    const std::vector<Example>& rows = queue_->dataset().examples;
    const auto canTake = [&rows](const ReviewItem* item) {
        return item->rival && tryReadProgram(rows[*item->rival].program);
    };
    if (!std::ranges::all_of(table_->chosen(), canTake)) {
        edit();
        return;
    }
    decide([&](const ReviewItem& item, std::vector<Decision>& batch) {
        Example row = asDecided(item);
        row.program = rows[item.rival.value_or(item.row)].program;
        batch.push_back(Decision::edit(row));
    });
}

void ReviewPanel::relabel() {
    const std::vector<const ReviewItem*> chosen = table_->chosen();
    ask({.title = qt("Relabel " + counted(std::ssize(chosen), "row") + " as"),
         .onAnswer = [this](const Example& answer) {
             relabelAs([&answer](const ReviewItem& /*item*/) { return answer.intent; });
         }});
}

void ReviewPanel::relabelAs(const std::function<std::string(const ReviewItem&)>& intentOf) {
    decide([&](const ReviewItem& item, std::vector<Decision>& batch) {
        batch.push_back(Decision::relabel(asDecided(item), intentOf(item)));
        // Also saves the proposed slots.
        if (showsSample()) batch.back().action = Decision::Action::Edit;
    });
}

void ReviewPanel::edit(RowEditor::Mode mode) {
    editMode_ = mode;
    editsPrograms_ = table_->chosen().front()->isAboutProgram();
    for (const ReviewItem* item : table_->chosen()) toEdit_.push_back(asDecided(*item));
    editNext();
}

void ReviewPanel::editNext() {
    const Example& row = toEdit_.front();
    const QString toGo = toEdit_.size() > 1 ? QString(" (%1 to go)").arg(toEdit_.size()) : "";
    if (editsPrograms_) {
        askForTurn("Correct the gold program" + toGo, row, Decision::edit);
        return;
    }
    ask({"Edit" + toGo, editMode_, row,
         [this](const Example& edited) { record({Decision::edit(edited)}); }});
}

void ReviewPanel::remove() {
    std::vector<Decision> batch;
    Rows rows;
    for (const ReviewItem* item : table_->chosen()) {
        batch.push_back(Decision::remove(asDecided(*item)));
        rows.push_back(item->row);
    }
    const auto removeRows = [this, batch] {
        log_.record(batch);
        table_->advance();
    };
    if (rows.size() < massRemoval || showsSample()) {
        removeRows();
        return;
    }
    std::ranges::copy(log_.pending()->removedRows(queue_->dataset()), std::back_inserter(rows));
    std::ranges::sort(rows);
    rows.erase(std::ranges::unique(rows).begin(), rows.end());
    warnOfRemoval(this, {data_->dataset, queue_->outOfFold, rows}, "Remove anyway",
                  [this, removeRows, rows] {
                      removeRows();
                      Q_EMIT removalConfirmed(rows);
                  });
}

void ReviewPanel::add() {
    if (showsPrograms()) {
        askForTurn("New example", {}, Decision::add);
        return;
    }
    const bool ofIntent = queue_ && queue_->request.symbol.kind == LabelKind::Intent;
    addExampleOf(ofIntent ? queue_->request.symbol.name : "");
}

void ReviewPanel::addExampleOf(const std::string& intent) {
    ask({"New example",
         RowEditor::Mode::Text,
         {.intent = log_.pending()->renamed(intent)},
         [this](const Example& row) { log_.record({Decision::add(row)}); }});
}

void ReviewPanel::rename() {
    const ReviewItem* item = table_->current();
    proposeMerge(item != nullptr ? asDecided(*item).intent : "", {});
}

void ReviewPanel::proposeMerge(const std::string& from, const std::string& into) {
    const auto rows = std::make_shared<std::map<std::string, std::int64_t>>(
        log_.pending()->rowsByIntent(*data_->dataset));
    const auto preview = [rows](const Example& pair) -> QString {
        if (!rows->contains(pair.text)) return {};
        const std::string going = counted(rows->at(pair.text), "row") + " of " + pair.text;
        if (pair.intent == pair.text || !rows->contains(pair.intent))
            return qt("This relabels " + going + ", in every split.");
        return qt("This merges " + going + " with " + withCommas(rows->at(pair.intent)) + " of " +
                  pair.intent + ", in every split.");
    };
    const auto merge = [this](const Example& pair) {
        if (!std::ranges::binary_search(intents(), pair.text))
            throw InputError("There is no intent “" + pair.text + "”.");
        if (pair.text == pair.intent) throw InputError("The two names are the same.");
        log_.record({Decision::rename(pair.text, pair.intent)});
    };
    ask({"Merge or rename",
         RowEditor::Mode::Merge,
         {.text = from, .intent = into},
         merge,
         preview});
}

void ReviewPanel::revert() {
    // The table lists the newest first.
    const std::size_t last = log_.pending()->all().size() - 1;
    log_.revert(
        transformed(decisions_->selectedRows(), [last](std::size_t row) { return last - row; }));
}

void ReviewPanel::followUndo(const Decision& first) {
    if (!queue_ || !isVisible()) return;
    if (first.action == Decision::Action::Add || first.action == Decision::Action::Rename ||
        table_->goTo(first.subject))
        return;
    wantedRow_ = first.subject;
    Q_EMIT queueOutdated();
}

}  // namespace tailscope::ui
