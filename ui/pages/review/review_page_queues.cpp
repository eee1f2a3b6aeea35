// Loads the Review page's selected queue, and counts its undecided rows.

#include <QApplication>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <algorithm>

#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "ui/dialogs/datasets/import_dialog.h"
#include "ui/frame/shell.h"
#include "ui/pages/review/review_page.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

const QueueInfo* ReviewPage::chosenQueue() const {
    const auto at = static_cast<std::size_t>(tabs_->currentIndex());
    return at < queueTable().size() ? &queueTable()[at] : nullptr;
}

void ReviewPage::begin(const NextStep& step) {
    QueueKind kind = step.symbol.name.empty() ? QueueKind::LabelErrors : QueueKind::Diluting;
    if (step.kind == NextStep::Kind::ReviewConflicts) kind = QueueKind::Conflicts;
    if (!step.symbol.name.empty()) shell().state().setSymbol(step.symbol);
    step_ = step;
    tabs_->setCurrentIndex(static_cast<int>(
        std::ranges::find(queueTable(), kind, &QueueInfo::kind) - queueTable().begin()));
    splits_->setCurrentIndex(0);
    leaveApplied();
}

void ReviewPage::showDecisions() {
    tabs_->setCurrentIndex(tabs_->count() - 1);
    leaveApplied();
}

void ReviewPage::offerNextStep() {
    const int next = tabs_->currentIndex() + 1;
    if (reviewsLog()) {
        panel_->setNextStep({.action = "Make a test set…", .onAction = [this] { makeTestSet(); }});
    } else if (apply_->isEnabled()) {
        panel_->setNextStep(
            {.action = "Apply the decisions", .onAction = [this] { apply_->click(); }});
    } else if (next < std::ssize(queueTable()) && !queueTable()[next].samplesLog) {
        panel_->setNextStep({.action = "Go on to " + queueTable()[next].title,
                             .onAction = [this, next] { tabs_->setCurrentIndex(next); }});
    } else {
        panel_->setNextStep(
            {.action = "See the findings", .onAction = shell().pageOpener("Findings")});
    }
}

void ReviewPage::showTab() {
    if (!data_ || isApplying_) return;
    log_->open(shell().state().path(), data_->dataset->ref.name);
    if (appliedVersion_) return;
    const QueueInfo* info = chosenQueue();
    symbols_->setVisible(info != nullptr && info->hasSymbol && outOfFold_);
    triggers_->setHidden(symbols_->isHidden());
    splits_->setVisible(info != nullptr && !info->samplesLog && splits_->count() > 1);
    proposers_->setVisible(info != nullptr && reviewsLog());
    queues_->cancel();
    if (info == nullptr) {
        panel_->showDecisions();
        if (!tabs_->hasFocus()) panel_->takeFocus();
    } else if (info->samplesLog && !reviewsLog()) {
        panel_->showEmpty(
            {"review", qt(data_->dataset->ref.name + " is not a log"),
             "Import a production log, or select one above. This queue will sample its head, body "
             "and tail for you to label, and make a test set that stands for all of it.",
             "Import a log…", [this] { chooseAndImportLog(shell(), this); }});
    } else {
        log_->whenSaved([this] { loadQueue(); });
    }
    showCounts();
}

void ReviewPage::loadQueue() {
    if (!data_ || chosenQueue() == nullptr || chosenQueue()->samplesLog != reviewsLog()) return;
    if (reviewsLog()) {
        if (!panel_->queue()) panel_->showEmpty({"review", "Sampling the log…"});
    } else if (!outOfFold_) {
        panel_->showProgress(*queues_,
                             {"review", "Ranking the rows",
                              "Quick models predict the rows that they were not trained on. With a "
                              "pretrained encoder the first time is slower; More can turn it off.",
                              "Rank the rows", [this] { showTab(); }});
    }
    const WorkspaceState& state = shell().state();
    const QueueOrder order{
        .dataset = data_->dataset,
        .request = {.kind = chosenQueue()->kind,
                    .symbol =
                        chosenQueue()->hasSymbol ? state.symbol().value_or(Symbol()) : Symbol(),
                    .split = static_cast<Split>(splits_->currentData().toInt())},
        .encoder = ranksByNgrams_ ? tinyEncoder : "",
        .outOfFold = outOfFold_,
        .samplesLog = chosenQueue()->samplesLog,
        .run = proposers_->currentData().toString().toStdString()};
    queues_->ask(
        state.path(),
        [order](Workspace& workspace, const Task& task) {
            return std::make_shared<const Queue>(openQueue(workspace, order, task));
        },
        [this](const QueuePtr& queue) { present(queue); });
    ticker_->start();
}

void ReviewPage::present(const QueuePtr& queue) {
    outOfFold_ = queue->outOfFold;
    const QueueInfo& info = *chosenQueue();
    panel_->showQueue(queue, reviewsPrograms() ? info.adviceOnPrograms : info.advice);
    symbols_->setVisible(info.hasSymbol);
    triggers_->setVisible(info.hasSymbol);
    symbols_->setCurrentIndex(symbols_->findText(qt(queue->request.symbol.toString())));
    const Triggers& triggers = queue->request.triggers;
    triggers_->setText(triggers.empty() ? "No triggers"
                                        : qt("Triggers: " + joined(triggers, ", ")));
    showCounts();
    // Focus the queue so that the shortcuts work, unless the user is in the tabs or a popup.
    if (isVisible() && !tabs_->hasFocus() && QApplication::activePopupWidget() == nullptr)
        panel_->takeFocus();
    const std::optional<NextStep> step = std::exchange(step_, {});
    if (step && step->kind == NextStep::Kind::AddExamples) panel_->addExampleOf(step->symbol.name);
    if (step && step->kind == NextStep::Kind::Merge)
        panel_->proposeMerge(step->symbol.name, step->other);
}

void ReviewPage::showCounts() {
    const Pending& pending = *log_->pending();
    const auto waiting = std::ssize(pending.all());
    apply_->setEnabled(waiting > 0);
    apply_->setText(waiting > 0 ? qt("Apply " + counted(waiting, "decision")) : "Apply");
    tabs_->setTabText(tabs_->count() - 1,
                      waiting > 0 ? qt("Decisions (" + withCommas(waiting) + ')') : "Decisions");
    offerNextStep();
    const QueuePtr& queue = panel_->queue();
    if (appliedVersion_ || !(queue || queues_->isPending())) {
        setSubtitle({});
    } else if (queues_->isPending()) {
        setSubtitle(QString("Ranking: %1%").arg(static_cast<int>(100 * queues_->progress())));
    } else {
        const auto open = std::ranges::count_if(queue->items, [&](const ReviewItem& item) {
            return pending.on(queue->exampleOf(item)) == nullptr;
        });
        std::string text =
            withCommas(open) + " of " + counted(std::ssize(queue->items), "row") + " open";
        if (queue->outOfFold) {
            const std::string& encoder = queue->outOfFold->encoder();
            text += "  ·  ranked by " +
                    (isPretrained(encoder) ? shortNameOf(encoder) + " and " : "") + "n-grams";
        }
        setSubtitle(qt(text));
    }
}

}  // namespace tailscope::ui
