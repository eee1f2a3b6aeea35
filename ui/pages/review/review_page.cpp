#include "ui/pages/review/review_page.h"

#include <QApplication>
#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QMenu>
#include <QPushButton>
#include <QStackedWidget>
#include <QTabBar>
#include <QTimer>
#include <algorithm>
#include <ranges>
#include <utility>

#include "core/base/wording.h"
#include "core/frequency/log_dataset.h"
#include "core/workbench/reviews.h"
#include "ui/dialogs/import_dialog.h"
#include "ui/dialogs/test_set_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/applied_view.h"
#include "ui/pages/review/decision_log.h"
#include "ui/pages/review/desk.h"
#include "ui/pages/review/removal_dialog.h"
#include "ui/pages/review/share_dialog.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

DatasetRef latestOf(const WorkspaceState& state, DatasetRef ref) {
    for (const DatasetVersion& version : state.versions()) {
        if (version.ref.name == ref.name) ref = version.ref;
    }
    return ref;
}

/// The rows that applying would remove.
Rows removalsOf(Workspace& workspace, const Dataset& dataset, const Paths& sheets,
                const Task& task) {
    std::vector<Decision> decisions;
    const auto versionOf = [&workspace](const DatasetRef& ref) { return workspace.dataset(ref); };
    for (const auto& sheet : sheets)
        std::ranges::move(readSheet(sheet, dataset, versionOf, task),
                          std::back_inserter(decisions));
    std::ranges::move(workspace.decisions(dataset.ref.name), std::back_inserter(decisions));
    return Pending(std::move(decisions)).removedRows(dataset);
}

}  // namespace

ReviewPage::ReviewPage(Shell& shell)
    : Page(shell),
      log_(new DecisionLog(this)),
      tabs_(new QTabBar),
      triggers_(shortLabel({}, "muted")),
      symbols_(comboBox("Symbol")),
      proposers_(comboBox("Labels proposed by")),
      testSet_(button(
          "Make a test set…", [this] { makeTestSet(); }, "primary")),
      apply_(button(
          "Apply", [this] { checkAndApply({}); }, "primary")),
      more_(button("More", {}, "", "down")),
      desk_(new Desk(*log_)),
      applied_(new AppliedView(shell, [this] { leaveApplied(); })),
      views_(new QStackedWidget),
      queues_(new Requests(this)),
      checks_(reportedRequests(shell, this)),
      ticker_(new QTimer(this)) {
    for (const QueueInfo& info : queueTable()) tabs_->addTab(info.title);
    tabs_->addTab("Decisions");
    tabs_->setAccessibleName("Queues");
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    symbols_->setMaximumWidth(240);
    symbols_->setToolTip("The intent or slot type whose triggers these rows have.");
    triggers_->setToolTip("The words that signal the symbol. Edit them on the Signal page.");
    proposers_->setMaximumWidth(460);
    proposers_->setSizeAdjustPolicy(QComboBox::AdjustToContents);
    proposers_->setToolTip("The trained model whose intents and slots are proposed.");
    apply_->setAccessibleName("Apply");
    apply_->setToolTip("Makes a new version of the data set (Ctrl+Enter)");
    more_->setAccessibleName("More");
    more_->setMenu(makeMenu());
    QBoxLayout* choices = row({tabs_, spring, triggers_, symbols_, proposers_});
    choices->addStrut(34);  // So that the desk does not jump when a queue has no symbol.
    views_->addWidget(panel(column({choices, {desk_, 1}}, 8)));
    views_->addWidget(applied_);
    setContent("Review", row({more_, apply_, testSet_}, 8), column({views_}));
    connectParts();
}

QMenu* ReviewPage::makeMenu() {
    auto* menu = new QMenu(this);
    QAction* sharing = menu->addAction("Share this queue as sheets…", this, [this] { share(); });
    menu->addAction("Apply filled-in sheets…", this, [this] {
        askWhatToOpen(this, "Apply filled-in sheets", QFileDialog::ExistingFiles,
                      "Sheets (*.csv *.tsv *.txt)",
                      [this](const Paths& sheets) { checkAndApply(sheets); });
    });
    QAction* changes = menu->addAction("Last changes, and retraining", this, [this] {
        applied_->present(data_->dataset->ref);
        showApplied(data_->dataset->ref);
    });
    connect(menu, &QMenu::aboutToShow, this, [this, sharing, changes] {
        sharing->setEnabled(desk_->queue() && !desk_->queue()->items.empty());
        changes->setEnabled(data_->dataset->ref.version > 1 && !reviewsLog());
    });
    return menu;
}

void ReviewPage::connectParts() {
    connect(log_, &DecisionLog::changed, this, &ReviewPage::showCounts);
    connect(log_, &DecisionLog::failed, &shell(), &Shell::problemFound);
    connect(tabs_, &QTabBar::currentChanged, this, &ReviewPage::showTab);
    connect(desk_, &Desk::queueOutdated, this, &ReviewPage::showTab);
    connect(desk_, &Desk::removalConfirmed, this,
            [this](const Rows& rows) { confirmedRemovals_ = rows; });
    connect(symbols_, &QComboBox::activated, this, [this](int at) {
        shell().state().setSymbol(listedSymbols_[at]);
        showTab();
    });
    connect(proposers_, &QComboBox::activated, this, &ReviewPage::showTab);
    connect(&shell(), &Shell::pageWanted, this, [this](const QString& title) {
        // Another page sends the reviewer here to see a symbol's diluters.
        if (title != "Review") return;
        if (!reviewsLog()) tabs_->setCurrentIndex(0);
        leaveApplied();
    });
    connect(queues_, &Requests::failed, this, [this](const QString& message) {
        desk_->showEmpty({"warning", "This queue cannot be made", message});
    });
    ticker_->setInterval(250);
    connect(ticker_, &QTimer::timeout, this, [this] {
        if (!queues_->isPending()) ticker_->stop();
        showCounts();
    });
}

void ReviewPage::showEvent(QShowEvent* event) {
    const auto before = data_;
    Page::showEvent(event);
    // The symbol or its triggers may have changed on another page.
    if (data_ == before && !event->spontaneous()) showTab();
}

void ReviewPage::keyPressEvent(QKeyEvent* event) {
    const bool isEnter = event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter;
    if (isEnter && event->modifiers().testFlag(Qt::ControlModifier) && apply_->isVisible()) {
        apply_->click();
    } else if (!desk_->press(*event)) {
        Page::keyPressEvent(event);
    }
}

void ReviewPage::refresh() {
    WorkspaceState& state = shell().state();
    if (isApplying_) return;
    if (!state.data()) {
        takeData(nullptr);
        showNoData("review",
                   "This page will queue the examples that look mislabelled, for you to keep or "
                   "mend from the keyboard.");
        return;
    }
    const DatasetRef ref = state.data()->dataset->ref;
    if (const DatasetRef latest = latestOf(state, ref); latest != ref) {
        takeData(nullptr);
        appliedVersion_.reset();
        showEmpty({"review", qt(ref.toString() + " is an older version"),
                   "Versions never change. Decisions apply to the latest one, so that nobody's "
                   "edit is lost.",
                   qt("Review " + latest.toString()), [&state, latest] { state.select(latest); }});
        return;
    }
    showContent();
    if (data_ == state.data()) return;
    takeData(state.data());
    if (appliedVersion_ == ref) {
        showApplied(ref);
    } else {
        leaveApplied();
    }
}

void ReviewPage::takeData(const std::shared_ptr<const LoadedDataset>& data) {
    data_ = data;
    queues_->cancel();
    checks_->cancel();
    opinions_.reset();
    confirmedRemovals_.clear();
    desk_->setData(data);
    listedSymbols_.clear();
    symbols_->clear();
    if (!data) return;
    fitToData();
    for (const std::string& name : data->profile.intents)
        listedSymbols_.push_back({LabelKind::Intent, name});
    for (const std::string& name : data->profile.slotTypes)
        listedSymbols_.push_back({LabelKind::Slot, name});
    for (const Symbol& symbol : listedSymbols_) symbols_->addItem(qt(symbol.toString()));
}

bool ReviewPage::reviewsLog() const {
    return data_ && isLog(*data_->dataset);
}

void ReviewPage::fitToData() {
    const QSignalBlocker quiet(tabs_);
    const bool wasLog = !tabs_->isTabVisible(0);
    for (int at = 0; const QueueInfo& info : queueTable()) {
        if (reviewsLog() && info.samplesLog) tabs_->setCurrentIndex(at);
        tabs_->setTabVisible(at++, info.samplesLog || !reviewsLog());
    }
    if (wasLog && !reviewsLog()) tabs_->setCurrentIndex(0);
    testSet_->setVisible(reviewsLog());
    setRole(apply_, reviewsLog() ? "" : "primary");

    const QVariant chosen = proposers_->currentData();
    proposers_->clear();
    for (const Run& run : shell().state().runs() | std::views::reverse) {
        if (run.weights.empty()) continue;
        proposers_->addItem(qt("Proposed by " + run.title + ", on " + run.dataset.toString()),
                            qt(run.id));
    }
    proposers_->addItem("No model: the log's own intents, if it has any");
    if (chosen.isValid()) proposers_->setCurrentIndex(std::max(0, proposers_->findData(chosen)));
}

void ReviewPage::makeTestSet() {
    log_->whenSaved([this] {
        const std::vector<Run>& runs = shell().state().runs();
        const auto run =
            std::ranges::find(runs, proposers_->currentData().toString().toStdString(), &Run::id);
        openTestSetDialog(shell(), this, run != runs.end() ? run->dataset.name : "");
    });
}

const QueueInfo* ReviewPage::chosenQueue() const {
    const auto at = static_cast<std::size_t>(tabs_->currentIndex());
    return at < queueTable().size() ? &queueTable()[at] : nullptr;
}

void ReviewPage::showTab() {
    if (!data_ || isApplying_) return;
    log_->open(shell().state().path(), data_->dataset->ref.name);
    if (appliedVersion_) return;
    const QueueInfo* info = chosenQueue();
    symbols_->setVisible(info != nullptr && info->hasSymbol && opinions_);
    triggers_->setHidden(symbols_->isHidden());
    proposers_->setVisible(info != nullptr && reviewsLog());
    queues_->cancel();
    if (info == nullptr) {
        desk_->showDecisions();
        if (!tabs_->hasFocus()) desk_->takeFocus();
    } else if (info->samplesLog && !reviewsLog()) {
        desk_->showEmpty(
            {"review", qt(data_->dataset->ref.name + " is not a log"),
             "Import a production log, or select one above. This queue will sample its head, body "
             "and tail for you to label, and make a test set that stands for all of it.",
             "Import a log…", [this] {
                 askWhatToOpen(this, "Choose a log", QFileDialog::ExistingFile, {},
                               [this](const Paths& paths) {
                                   openLogImportDialog(shell(), this, paths.front());
                               });
             }});
    } else {
        log_->whenSaved([this] { loadQueue(); });
    }
    showCounts();
}

void ReviewPage::loadQueue() {
    if (!data_ || chosenQueue() == nullptr || chosenQueue()->samplesLog != reviewsLog()) return;
    if (reviewsLog()) {
        if (!desk_->queue()) desk_->showEmpty({"review", "Sampling the log…"});
    } else if (!opinions_) {
        desk_->showEmpty(
            {"review", "Ranking the rows…",
             "Five quick models each give their opinion on the rows that they did not see.", "Stop",
             [this] {
                 queues_->cancel();
                 desk_->showEmpty(
                     {"review", "The ranking was stopped", {}, "Rank the rows", [this] {
                          showTab();
                      }});
             }});
    }
    const WorkspaceState& state = shell().state();
    *progress_ = 0;
    queues_->ask(
        [order = QueueOrder{state.path(), data_->dataset, opinions_, *chosenQueue(), state.symbol(),
                            proposers_->currentData().toString().toStdString()},
         progress = progress_](const Task& task) {
            return makeQueue(order, {task.stop, [progress](const Progress& now) {
                                         *progress = now.fraction.value_or(*progress);
                                     }});
        },
        [this](const QueuePtr& queue) { present(queue); });
    ticker_->start();
}

void ReviewPage::present(const QueuePtr& queue) {
    opinions_ = queue->opinions;
    const QueueInfo& info = *chosenQueue();
    desk_->showQueue(queue, info.advice);
    symbols_->setVisible(info.hasSymbol);
    triggers_->setVisible(info.hasSymbol);
    symbols_->setCurrentIndex(symbols_->findText(qt(queue->request.symbol.toString())));
    const Triggers& triggers = queue->request.triggers;
    triggers_->setText(triggers.empty() ? "No triggers"
                                        : qt("Triggers: " + joined(triggers, ", ")));
    showCounts();
    // The keys work at once, unless the reviewer is going through the tabs or a list.
    if (isVisible() && !tabs_->hasFocus() && QApplication::activePopupWidget() == nullptr)
        desk_->takeFocus();
}

void ReviewPage::showCounts() {
    const Pending& pending = *log_->pending();
    const auto waiting = std::ssize(pending.all());
    apply_->setEnabled(waiting > 0);
    apply_->setText(waiting > 0 ? qt("Apply " + counted(waiting, "decision")) : "Apply");
    tabs_->setTabText(tabs_->count() - 1,
                      waiting > 0 ? qt("Decisions (" + withCommas(waiting) + ')') : "Decisions");
    const QueuePtr& queue = desk_->queue();
    if (appliedVersion_ || !(queue || queues_->isPending())) {
        setSubtitle({});
    } else if (queues_->isPending()) {
        setSubtitle(QString("Ranking: %1%").arg(static_cast<int>(100 * *progress_)));
    } else {
        const auto open = std::ranges::count_if(queue->items, [&](const ReviewItem& item) {
            return pending.on(queue->exampleOf(item)) == nullptr;
        });
        setSubtitle(
            qt(withCommas(open) + " of " + counted(std::ssize(queue->items), "row") + " open"));
    }
}

void ReviewPage::share() {
    Queue open = *desk_->queue();
    std::erase_if(open.items, [&](const ReviewItem& item) {
        return log_->pending()->on(open.exampleOf(item)) != nullptr;
    });
    openShareDialog(shell(), this, std::make_shared<const Queue>(std::move(open)));
}

void ReviewPage::checkAndApply(const Sheets& sheets) {
    log_->whenSaved([this, sheets] {
        if (!data_ || isApplying_) return;
        if (reviewsLog()) {  // No model learns from it, so a removal harms none.
            apply(sheets);
            return;
        }
        checks_->ask(
            [path = shell().state().path(), dataset = data_->dataset, sheets](const Task& task) {
                Workspace workspace(path);
                return removalsOf(workspace, *dataset, sheets, task);
            },
            [this, sheets](const Rows& removed) {
                if (removed.size() < massRemoval ||
                    std::ranges::includes(confirmedRemovals_, removed)) {
                    apply(sheets);
                } else {
                    warnOfRemoval(this, {data_->dataset, opinions_, removed}, "Apply anyway",
                                  [this, sheets] { apply(sheets); });
                }
            });
    });
}

void ReviewPage::apply(const Sheets& sheets) {
    if (!data_) return;
    const std::string name = data_->dataset->ref.name;
    isApplying_ = true;
    showEmpty({"review", "Applying the decisions…",
               shell().jobs().isBusy() ? "This waits for the job that is running." : ""});
    Job job{qt("Apply the review of " + name),
            [this, name, sheets](Workspace& workspace, const Task& task) -> Continuation {
                return [this, review = applyReview(workspace, name, sheets, task)] {
                    if (!isLog(*review.after) || !review.disagreements.empty()) {
                        applied_->present(review);
                        showApplied(review.after->ref);
                    }
                    shell().state().select(review.after->ref);
                };
            }};
    job.onEnd = [this](const JobEnd& end) {
        isApplying_ = false;
        showContent();
        // After a success the state is on its way, and `refresh` with it.
        if (end.status != JobEnd::Status::Done) refresh();
        showTab();
        if (appliedVersion_) applied_->takeFocus();
        return false;
    };
    log_->whenSaved([this, job] { shell().start(job); });
}

void ReviewPage::showApplied(const DatasetRef& version) {
    appliedVersion_ = version;
    queues_->cancel();
    views_->setCurrentWidget(applied_);
    more_->hide();
    apply_->hide();
    showCounts();
    if (isVisible()) applied_->takeFocus();
}

void ReviewPage::leaveApplied() {
    appliedVersion_.reset();
    views_->setCurrentIndex(0);
    more_->show();
    apply_->show();
    showTab();
}

}  // namespace tailscope::ui
