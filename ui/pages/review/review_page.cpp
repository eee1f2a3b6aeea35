// The Review page's layout and data. See review_page_queues.cpp for loading the queues, and
// review_page_actions.cpp for applying and sharing them.

#include "ui/pages/review/review_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QKeyEvent>
#include <QLabel>
#include <QPushButton>
#include <algorithm>
#include <ranges>

#include "core/analysis/frequency/log_dataset.h"
#include "core/workbench/evaluation/probes.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/decisions/applied_view.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

DatasetRef latestOf(const WorkspaceState& state, DatasetRef ref) {
    for (const DatasetVersion& version : state.versions()) {
        if (version.ref.name == ref.name) ref = version.ref;
    }
    return ref;
}

}  // namespace

ReviewPage::ReviewPage(Shell& shell)
    : Page(shell),
      testSet_(button(
          "Make a test set…", [this] { makeTestSet(); }, "primary")),
      apply_(button(
          "Apply", [this] { checkAndApply({}); }, "primary")),
      applied_(new AppliedView(shell, [this] { leaveApplied(); })) {
    for (const QueueInfo& info : queueTable()) tabs_->addTab(info.title);
    tabs_->addTab("Decisions");
    tabs_->setAccessibleName("Queues");
    tabs_->setDrawBase(false);
    tabs_->setExpanding(false);
    tabs_->setUsesScrollButtons(false);
    tabs_->setFocusPolicy(Qt::TabFocus);
    symbols_->setMaximumWidth(240);
    symbols_->setToolTip("The intent, slot type or function whose triggers these rows have.");
    triggers_->setToolTip("The words that signal the label. Edit them on the Signal page.");
    splits_->setToolTip(
        asRichText("Fixing only the test rows that a model gets wrong flatters that model."));
    proposers_->setMaximumWidth(460);
    for (QComboBox* box : {symbols_, proposers_}) box->setMinimumWidth(120);
    proposers_->setToolTip("The trained model whose intents and slots are proposed.");
    apply_->setAccessibleName("Apply");
    apply_->setToolTip("Makes a new version of the data set (Ctrl+Enter)");
    more_->setAccessibleName("More");
    more_->setMenu(makeMenu());
    QBoxLayout* choices = row({tabs_, spring, triggers_, symbols_, proposers_});
    choices->addStrut(34);  // Keeps the layout still when the symbol box is hidden.
    views_->addWidget(panel(column({choices, {panel_, 1}}, 4)));
    views_->addWidget(applied_);
    setContent("Review", row({splits_, more_, apply_, testSet_}, 8), column({views_}));
    connectParts();
}

void ReviewPage::connectParts() {
    connect(log_, &DecisionLog::changed, this, &ReviewPage::showCounts);
    connect(tabs_, &QTabBar::currentChanged, this, &ReviewPage::showTab);
    connect(panel_, &ReviewPanel::queueOutdated, this, &ReviewPage::showTab);
    connect(panel_, &ReviewPanel::removalConfirmed, this,
            [this](const Rows& rows) { confirmedRemovals_ = rows; });
    connect(symbols_, &QComboBox::activated, this, [this](int at) {
        shell().state().setSymbol(listedSymbols_[at]);
        showTab();
    });
    connect(splits_, &QComboBox::activated, this, &ReviewPage::showTab);
    connect(proposers_, &QComboBox::activated, this, &ReviewPage::showTab);
    connect(&shell(), &Shell::pageWanted, this, [this](const QString& title) {
        // Other pages open this one to show a symbol's diluting examples.
        if (title != "Review") return;
        if (!reviewsLog()) tabs_->setCurrentIndex(0);
        leaveApplied();
    });
    connect(queues_, &Requests::failed, this, [this](const QString& message) {
        panel_->showEmpty({"warning", "This queue cannot be made", message});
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
    } else if (!panel_->press(*event)) {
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
                   "fix from the keyboard.");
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
    listProposers();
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
    outOfFold_.reset();
    confirmedRemovals_.clear();
    panel_->setData(data);
    listedSymbols_.clear();
    symbols_->clear();
    if (!data) return;
    fitToData();
    for (const std::string& name : data->profile.intents)
        listedSymbols_.push_back({LabelKind::Intent, name});
    for (const std::string& name : data->profile.slotTypes)
        listedSymbols_.push_back({LabelKind::Slot, name});
    for (const std::string& name : data->profile.functions)
        listedSymbols_.push_back({LabelKind::Function, name});
    for (const Symbol& symbol : listedSymbols_) symbols_->addItem(qt(symbol.toString()));
}

bool ReviewPage::reviewsLog() const {
    return data_ && isLog(*data_->dataset);
}

bool ReviewPage::reviewsPrograms() const {
    return data_ && data_->isForParsers();
}

void ReviewPage::fitToData() {
    const QSignalBlocker quiet(tabs_);
    const bool wasLog = !tabs_->isTabVisible(0);
    const bool wasOnLogTab = chosenQueue() != nullptr && chosenQueue()->samplesLog;
    for (int at = 0; const QueueInfo& info : queueTable()) {
        if (reviewsLog() && info.samplesLog) tabs_->setCurrentIndex(at);
        tabs_->setTabVisible(at++, info.samplesLog ? !reviewsPrograms() : !reviewsLog());
    }
    if ((wasLog && !reviewsLog()) || (wasOnLogTab && reviewsPrograms())) tabs_->setCurrentIndex(0);
    const QVariant chosen = splits_->currentData();
    splits_->clear();
    for (const auto& [split, profile] : data_->profile.splits)
        splits_->addItem(capitalised(qt(nameOf(split))) + " rows", static_cast<int>(split));
    if (data_->dataset->ref.name == std::exchange(splitsOf_, data_->dataset->ref.name))
        splits_->setCurrentIndex(std::max(0, splits_->findData(chosen)));
    testSet_->setVisible(reviewsLog());
    setRole(apply_, reviewsLog() ? "" : "primary");
}

void ReviewPage::listProposers() {
    const QVariant chosen = proposers_->currentData();
    proposers_->clear();
    for (const Run& run : shell().state().runs() | std::views::reverse) {
        if ((run.weights.empty() && !run.cost) || !serverOf(run).empty() ||
            !isLog(*shell().state().data()->dataset))
            continue;
        proposers_->addItem(qt("Proposed by " + run.title + ", on " + run.dataset.toString()),
                            qt(run.id));
    }
    proposers_->addItem("No model: the log's own intents, if it has any");
    // Keep the current choice for the same data, even if it is "No model".
    const int kept = chosen.isValid() ? proposers_->findData(chosen) : -1;
    const bool keepsNone = !chosen.isValid() && data_ == shell().state().data();
    proposers_->setCurrentIndex(keepsNone ? proposers_->count() - 1 : std::max(0, kept));
}

}  // namespace tailscope::ui
