// The review panel's layout and display. Its actions are in review_panel_actions.cpp.

#include "ui/pages/review/review_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QLineEdit>
#include <QScrollBar>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/decisions.h"
#include "core/data/profile.h"
#include "ui/editing/decision_log.h"
#include "ui/editing/key_button.h"
#include "ui/editing/turn_editor.h"
#include "ui/frame/workspace_state.h"
#include "ui/pages/data/difference_view.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/slot_text.h"

namespace tailscope::ui {
namespace {

constexpr int suggestionWidth = 180;

/// Omits the utterance, which is in the next column.
QString titleOf(const Decision& decision) {
    const QString intent = qt(decision.intent);
    if (decision.action == Decision::Action::Add)
        return intent.isEmpty() ? "add" : "add to " + intent;
    if (decision.action == Decision::Action::Edit)
        return intent.isEmpty() ? "edit" : "edit, in " + intent;
    return qt(describe(decision));
}

ViewTable tableOf(const Pending& pending) {
    ViewTable table{.columns = {{"Decision"}, {"Utterance"}, {"Who"}, {"When"}}, .stretch = 1};
    for (const Decision& each :
         pending.all() | std::views::reverse | std::views::take(mostChangesListed)) {
        table.rows.push_back(
            {{{titleOf(each)},
              {.text = markedText(each.text, each.slots), .tooltip = qt(each.program)},
              {qt(each.who)},
              {localTime(each.when)}}});
    }
    return table;
}

}  // namespace

ReviewPanel::ReviewPanel(DecisionLog& log)
    : log_(log),
      end_(panel(
          padded(row({{label("No row of this queue is open now.", "strong"), 1}, next_}), 10, 2))),
      content_(
          new ContentOrEmpty(panel(column({row({{advice_, 1}, search_}), end_, {lists_, 1}}, 0)))),
      editor_(new RowEditor([this](bool answered) { afterEditor(answered); })),
      turnEditor_(new TurnEditor([this](bool answered) { afterEditor(answered); })) {
    advice_->setContentsMargins(10, 0, 0, 0);
    search_->setFixedWidth(170);
    setRole(search_, "low");
    next_->setAccessibleName("Next step");
    connect(search_, &QLineEdit::textChanged, table_, &QueueTable::setSearch);
    connect(search_, &QLineEdit::returnPressed, this, [this] { takeFocus(); });
    lists_->addWidget(table_);
    lists_->addWidget(decisions_);
    actions_ = makeActions();
    QLayout* queue = column({{card(content_, 8, 4), 1}, similar_}, 6);
    work_ = panel(row({{queue, 3}, {turn_, 2}}, 8));
    setLayout(column({{work_, 1}, actions_, editor_, {turnEditor_, 1}}, 6));
    connect(&log, &DecisionLog::changed, this, &ReviewPanel::followLog);
    connect(&log, &DecisionLog::undone, this, &ReviewPanel::followUndo);
    connect(table_->selectionModel(), &QItemSelectionModel::currentRowChanged, this,
            &ReviewPanel::followCursor);
    connect(table_->selectionModel(), &QItemSelectionModel::selectionChanged, this, [this] {
        // The editor was opened for the previous selection.
        editor_->dismiss();
        followCursor();
    });
    followLog();
}

QWidget* ReviewPanel::makeActions() {
    accept_ = new KeyButton("Accept", 'A', "Takes the suggestion for each selected row",
                            [this] { accept(); });
    accept_->setMaximumWidth(suggestionWidth + 50);
    accept_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
    accept_->setMinimumWidth(100);
    undo_ = new KeyButton("Undo", 'U', "Takes back your last decision", [this] { log_.undo(); });
    revert_ =
        new KeyButton("Revert", 'X', "Takes back the selected decisions", [this] { revert(); });
    tag_ = new KeyButton("Tag…", 'T', "Selects words and marks them as slots",
                         [this] { edit(RowEditor::Mode::Slots); });
    relabel_ =
        new KeyButton("Relabel…", 'R', "Gives it any intent, or a new one", [this] { relabel(); });
    rowButtons_ = {
        new KeyButton("Keep", 'K', "The row is right, and does not come back", [this] { keep(); }),
        accept_,
        relabel_,
        new KeyButton("Edit…", 'E', "Changes its text, slots or program", [this] { edit(); }),
        tag_,
        new KeyButton("Remove", 'X', "Takes it out of the data", [this] { remove(); }),
        new KeyButton("Skip", 'S', "Leaves it open, and goes on", [this] { table_->advance(); })};
    QBoxLayout* buttons = row({}, 4);
    for (KeyButton* each : rowButtons_) buttons->addWidget(each, each == accept_ ? 100 : 0);
    buttons->addWidget(revert_);
    buttons->addStretch(1);
    keepScreen_ = new KeyButton("Keep these", 'C', "Keeps the proposal of every open row in sight",
                                [this] { keepScreen(); });
    keepScreen_->hide();
    buttons->addWidget(keepScreen_);
    add_ = new KeyButton("New…", 'N', "Adds a training example", [this] { add(); });
    buttons->addWidget(add_);
    merge_ = new KeyButton("Merge…", 'M', "Merges or renames an intent", [this] { rename(); });
    buttons->addWidget(merge_);
    buttons->addWidget(undo_);
    return panel(buttons);
}

void ReviewPanel::setData(std::shared_ptr<const LoadedDataset> data) {
    data_ = std::move(data);
    editor_->dismiss();
    turnEditor_->dismiss();
    setQueue(nullptr);
}

bool ReviewPanel::showsPrograms() const {
    return (data_ && data_->isForParsers()) ||
           (queue_ && queue_->request.symbol.kind == LabelKind::Function);
}

void ReviewPanel::fitActions() {
    // A log's sample has no alternative label to accept, and an added row would not be traffic.
    const bool ofLog = data_ && isLog(*data_->dataset);
    // For programs, only a conflict suggests a complete program to accept.
    const bool ofConflicts = queue_ && queue_->request.kind == QueueKind::Conflicts;
    const bool isPicked = queue_ && queue_->forTraining;
    const bool ofDecisions = lists_->currentWidget() == decisions_;
    for (KeyButton* each : rowButtons_) each->setHidden(ofDecisions);
    revert_->setVisible(ofDecisions);
    search_->setHidden(ofDecisions);
    tag_->setHidden(ofDecisions || showsPrograms() || !queue_ ||
                    slotTypesByUse(queue_->dataset(), {}).empty());
    accept_->setHidden(ofDecisions || (ofLog && !isPicked) || (showsPrograms() && !ofConflicts));
    keepScreen_->setVisible(showsSample());
    add_->setHidden(ofLog);
    relabel_->setHidden(ofDecisions || showsPrograms());
    merge_->setHidden(showsPrograms() || isPicked);
}

void ReviewPanel::setQueue(QueuePtr queue) {
    const bool isAnother = !queue || !queue_ || queue->request.kind != queue_->request.kind ||
                           queue->request.symbol != queue_->request.symbol;
    if (isAnother) table_->setQueue(nullptr);
    if (isAnother) search_->clear();
    // Keep a half-written program if the same queue is reloaded, as on returning to the page.
    if (isAnother && queue != queue_) turnEditor_->dismiss();
    queue_ = std::move(queue);
    table_->setQueue(queue_);
    fitActions();
    followCursor();
}

void ReviewPanel::showQueue(QueuePtr queue, const QString& advice) {
    lists_->setCurrentWidget(table_);
    setQueue(std::move(queue));
    table_->goTo(std::exchange(wantedRow_, {}));
    advice_->setText(advice);
    content_->showContent();
    showProgressThroughQueue();
}

void ReviewPanel::setNextStep(EmptyState step) {
    const bool isNew = step.action != nextStep_.action;
    nextStep_ = std::move(step);
    if (isNew) showProgressThroughQueue();
}

void ReviewPanel::showProgressThroughQueue() {
    next_->setText(nextStep_.action);
    const auto isOpen = [this](const ReviewItem& item) {
        return log_.pending()->on(queue_->exampleOf(item)) == nullptr;
    };
    end_->setVisible(queue_ && std::ranges::none_of(queue_->items, isOpen));
    if (!queue_ || !queue_->items.empty()) return;
    content_->showEmpty({"check", "Nothing is open in this queue",
                         "Rows that have a decision do not come back.", nextStep_.action,
                         nextStep_.onAction});
}

void ReviewPanel::showDecisions() {
    lists_->setCurrentWidget(decisions_);
    setQueue(nullptr);
    end_->hide();
    const int current = std::max(0, decisions_->currentIndex().row());
    const std::size_t count = log_.pending()->all().size();
    advice_->setText("These are saved, newest first, and change the data when you apply them." +
                     noteOnListing(count));
    decisions_->setTable(tableOf(*log_.pending()));
    decisions_->selectRow(std::min(current, decisions_->model()->rowCount() - 1));
    revert_->setEnabled(count > 0);
    content_->showContent();
    if (count > 0) return;
    content_->showEmpty(
        {"review", "There are no pending decisions",
         "What you decide, in a queue or any other list, is listed here, with who and when."});
}

void ReviewPanel::showEmpty(const EmptyState& state) {
    lists_->setCurrentWidget(table_);
    setQueue(nullptr);
    content_->showEmpty(state);
}

void ReviewPanel::showProgress(Requests& requests, const EmptyState& state) {
    showEmpty({});
    content_->showProgress(requests, state);
}

void ReviewPanel::continueWith(const Queue& newer) {
    if (isEditing() || table_->chosen().size() > 1) return;
    std::size_t kept = 0;
    for (const ReviewItem* item : table_->onScreen())
        kept = std::max<std::size_t>(kept, item - queue_->items.data() + 1);
    if (table_->current() != nullptr)
        kept = std::max<std::size_t>(kept, table_->current() - queue_->items.data() + 1);
    const int scrolled = table_->verticalScrollBar()->value();
    setQueue(std::make_shared<const Queue>(queue_->continuedWith(newer, kept)));
    table_->verticalScrollBar()->setValue(scrolled);
}

QueuePtr ReviewPanel::openRows() const {
    Queue open = *queue_;
    std::erase_if(open.items, [&](const ReviewItem& item) {
        return log_.pending()->on(open.exampleOf(item)) != nullptr;
    });
    return std::make_shared<const Queue>(std::move(open));
}

void ReviewPanel::followLog() {
    table_->setPending(log_.pending());
    undo_->setEnabled(log_.canUndo());
    if (lists_->currentWidget() == decisions_) showDecisions();
    showProgressThroughQueue();
    showTurn();
}

void ReviewPanel::followCursor() {
    const ReviewItem* item = table_->current();
    const bool hasNeighbours = item != nullptr && !showsSample() && !item->alternative.name.empty();
    similar_->setVisible(hasNeighbours);
    similar_->present(queue_, hasNeighbours ? item : nullptr);
    showTurn();
    for (KeyButton* each : rowButtons_) each->setEnabled(item != nullptr);
    accept_->setEnabled(item != nullptr &&
                        (item->isAboutProgram() || !item->alternative.name.empty()));
    accept_->setText(withoutMnemonics(suggestion()));
}

void ReviewPanel::showTurn() {
    const ReviewItem* item = table_->current();
    turn_->setVisible(item != nullptr && item->isAboutProgram());
    if (item == nullptr || !item->isAboutProgram()) return;
    turn_->present(asDecided(*item),
                   item->rival ? &queue_->dataset().examples[*item->rival] : nullptr);
}

QString ReviewPanel::suggestion() const {
    const std::vector<const ReviewItem*> chosen = table_->chosen();
    const auto agrees = [&chosen](const ReviewItem* each) {
        return each->alternative == chosen.front()->alternative;
    };
    if (chosen.empty() || !std::ranges::all_of(chosen, agrees)) return accept_->accessibleName();
    if (showsSample() && chosen.front()->alternative.name.empty()) return accept_->accessibleName();
    if (chosen.front()->isAboutProgram())
        return chosen.front()->rival ? "Take the other program" : "Correct the program…";
    const Symbol& symbol = chosen.front()->alternative;
    return (symbol.kind == LabelKind::Slot ? "Mark " : "Relabel as ") + qt(symbol.name);
}

bool ReviewPanel::isEditing() const {
    return editor_->isVisible() || turnEditor_->isVisible();
}

bool ReviewPanel::press(const QKeyEvent& key) {
    if (!isVisible() || isEditing()) return false;
    if (key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const int letter = key.key() == Qt::Key_Delete ? Qt::Key_X : key.key();
    for (QPushButton* each : actions_->findChildren<QPushButton*>()) {
        if (static_cast<KeyButton*>(each)->letter().unicode() != letter || each->isHidden())
            continue;
        each->click();
        return true;
    }
    return false;
}

void ReviewPanel::takeFocus() {
    if (isEditing()) return;
    (lists_->isVisible() ? lists_->currentWidget() : this)->setFocus();
}

void ReviewPanel::focusSearch() {
    search_->setFocus();
    search_->selectAll();
}

}  // namespace tailscope::ui
