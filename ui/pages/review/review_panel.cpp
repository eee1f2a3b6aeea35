// The review panel's layout and display. Its actions are in review_panel_actions.cpp.

#include "ui/pages/review/review_panel.h"

#include <QBoxLayout>
#include <QKeyEvent>
#include <QLabel>
#include <QScrollBar>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/analysis/frequency/log_dataset.h"
#include "core/analysis/review/decisions.h"
#include "ui/frame/workspace_state.h"
#include "ui/pages/data/difference_view.h"
#include "ui/pages/review/decisions/decision_log.h"
#include "ui/pages/review/editing/key_button.h"
#include "ui/pages/review/editing/turn_editor.h"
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
      content_(new ContentOrEmpty(panel(column({advice_, {lists_, 1}}, 2)))),
      editor_(new RowEditor([this](bool answered) { afterEditor(answered); })),
      turnEditor_(new TurnEditor([this](bool answered) { afterEditor(answered); })) {
    advice_->setContentsMargins(10, 0, 10, 0);
    lists_->addWidget(table_);
    lists_->addWidget(decisions_);
    actions_ = makeActions();
    QLayout* queue = column({{card(content_, 8, 10), 1}, similar_}, 8);
    work_ = panel(row({{queue, 3}, {turn_, 2}}, 8));
    setLayout(column({{work_, 1}, actions_, editor_, {turnEditor_, 1}}, 8));
    connect(&log, &DecisionLog::changed, this, &ReviewPanel::followLog);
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
    accept_->setFixedWidth(suggestionWidth + 50);
    undo_ = new KeyButton("Undo", 'U', "Takes back your last decision", [this] { undo(); });
    relabel_ =
        new KeyButton("Relabel…", 'R', "Gives it any intent, or a new one", [this] { relabel(); });
    rowButtons_ = {
        new KeyButton("Keep", 'K', "The row is right, and does not come back", [this] { keep(); }),
        accept_,
        relabel_,
        new KeyButton("Edit…", 'E', "Changes its text, slots or program", [this] { edit(); }),
        new KeyButton("Remove", 'X', "Takes it out of the data", [this] { remove(); }),
        new KeyButton("Skip", 'S', "Leaves it open, and goes on", [this] { table_->advance(); })};
    QBoxLayout* buttons = row({}, 6);
    for (KeyButton* each : rowButtons_) buttons->addWidget(each);
    buttons->addStretch();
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
    accept_->setHidden((ofLog && !isPicked) || (showsPrograms() && !ofConflicts));
    keepScreen_->setVisible(showsSample());
    add_->setHidden(ofLog);
    relabel_->setHidden(showsPrograms());
    merge_->setHidden(showsPrograms() || isPicked);
}

void ReviewPanel::setQueue(QueuePtr queue) {
    const bool isAnother = !queue || !queue_ || queue->request.kind != queue_->request.kind ||
                           queue->request.symbol != queue_->request.symbol;
    if (isAnother) table_->setQueue(nullptr);
    // Keep a half-written program if the same queue is reloaded, as on returning to the page.
    if (isAnother && queue != queue_) turnEditor_->dismiss();
    queue_ = std::move(queue);
    table_->setQueue(queue_);
    fitActions();
    followCursor();
}

void ReviewPanel::showQueue(QueuePtr queue, const QString& advice) {
    setQueue(std::move(queue));
    table_->goTo(std::exchange(wantedRow_, {}));
    advice_->setText(advice);
    lists_->setCurrentWidget(table_);
    content_->showContent();
    if (!queue_->items.empty()) return;
    content_->showEmpty(
        {"check", "Nothing is open in this queue", "Rows that have a decision do not come back."});
}

void ReviewPanel::showDecisions() {
    setQueue(nullptr);
    lists_->setCurrentWidget(decisions_);
    const std::size_t count = log_.pending()->all().size();
    advice_->setText("These are saved, newest first, and change the data when you apply them." +
                     noteOnListing(count));
    decisions_->setTable(tableOf(*log_.pending()));
    content_->showContent();
    if (count > 0) return;
    content_->showEmpty({"review", "There are no pending decisions",
                         "What you decide in the queues is listed here, with who and when."});
}

void ReviewPanel::showEmpty(const EmptyState& state) {
    setQueue(nullptr);
    lists_->setCurrentWidget(table_);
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
    accept_->setText(withoutMnemonics(
        accept_->fontMetrics().elidedText(suggestion(), Qt::ElideMiddle, suggestionWidth)));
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
    const bool isUndo = key.matches(QKeySequence::Undo);
    if (!isUndo &&
        key.modifiers().testAnyFlags(Qt::ControlModifier | Qt::AltModifier | Qt::MetaModifier))
        return false;
    const int letter = isUndo ? Qt::Key_U : key.key() == Qt::Key_Delete ? Qt::Key_X : key.key();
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
    (table_->isVisible() ? static_cast<QWidget*>(table_) : this)->setFocus();
}

}  // namespace tailscope::ui
