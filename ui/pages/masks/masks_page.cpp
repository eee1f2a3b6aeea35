#include "ui/pages/masks/masks_page.h"

#include <QBoxLayout>
#include <QLabel>
#include <QPushButton>
#include <map>
#include <utility>

#include "core/base/wording.h"
#include "core/learn/spec/encoder_choice.h"
#include "core/learn/spec/hyperparameters.h"
#include "core/workbench/runs.h"
#include "ui/dialogs/datasets/enrich_dialog.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {
namespace {

constexpr const char* promise =
    "This page will show which units a model keeps for the head, body and tail, and whether it "
    "sees them differently.";

}  // namespace

MasksPage::MasksPage(Shell& shell)
    : Page(shell), train_(button("Train DMG++", [this] { trainMasks(); }, "primary", "play")) {
    train_->setToolTip(
        "Trains a model that learns a mask for each segment, with this run's settings.");
    tabs_->addTab(units_, "By segment");
    tabs_->addTab(random_, "Against random");
    tabs_->addTab(sentence_, "By token");
    tabs_->addTab(probe_, "Segment probe");

    rememberTab(tabs_, "Masks");
    setContent("Masks", row({}),
               column({card(row({{finding_, 1}, train_}, 24), 18, 12), {tabs_, 1}}, 8));
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { showTab(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        report_.reset();
        showEmpty({"warning", "This run cannot be read", message});
    });
}

bool MasksPage::isOffered(const WorkspaceState& state) {
    std::map<DatasetRef, std::string> firstMethods;
    for (const Run& run : state.runs()) {
        if (run.method == "dmg" || run.method == "dmg++" || run.method == "combined") return true;
        if (!run.domains.empty()) return true;
        if (run.isImported() || run.scores.empty()) continue;
        const SegmentScores& scores = run.scores.at(run.mainSplit());
        const bool hasSegments = scores.upper_bound(Segment::None) != scores.end();
        if (hasSegments && !scores.at(Segment::None).exactMatch &&
            firstMethods.emplace(run.dataset, run.method).first->second != run.method)
            return true;
    }
    return false;
}

void MasksPage::focusSearch() {
    if (!report_ || !report_->analysis.masks) return;
    tabs_->setCurrentWidget(sentence_);
    sentence_->setFocus();
}

void MasksPage::refresh() {
    const WorkspaceState& state = shell().state();
    if (state.run() == nullptr || (!state.data()->hasSegments && state.run()->domains.empty()) ||
        state.data()->isForParsers()) {
        requests_->cancel();
        report_.reset();
        if (!state.data()) {
            showNoData("masks", promise);
        } else if (state.data()->isForParsers()) {
            showEmpty({"masks", "A parser has no masks", "They belong to intent and slot models."});
        } else if (!state.data()->hasSegments) {
            showEmpty({"masks", "This data has no head, body and tail yet", promise,
                       "Make head, body and tail…", [this] { openEnrichDialog(shell(), this); }});
        } else {
            showNothing("No model has been trained on this data yet");
        }
        return;
    }
    if (!report_ || report_->run.dataset != state.run()->dataset)
        showEmpty({.icon = "masks", .title = "Loading…"});
    requests_->ask(
        state.path(),
        [dataset = state.data()->dataset, run = *state.run()](Workspace& workspace,
                                                              const Task& /*task*/) {
            return std::make_shared<const MaskReport>(readMaskReport(workspace, dataset, run));
        },
        [this](const MaskReportPtr& report) { present(report); });
}

void MasksPage::showNothing(const QString& title) {
    showEmpty({"masks", title, promise, train_->text(), [this] { trainMasks(); }});
}

void MasksPage::present(const MaskReportPtr& report) {
    // Kept null while the tabs are rearranged, so that `showTab` does not render each of them.
    report_.reset();
    const ModelInspection& analysis = report->analysis;
    if (!analysis.masks && !analysis.probe) {
        showNothing(report->run.isImported()
                        ? "This run holds only predictions, and no model to look inside"
                        : "This run has no masks or probe");
        return;
    }
    const bool hasMasks = analysis.masks.has_value();
    for (int at = 0; at < tabs_->indexOf(probe_); ++at) tabs_->setTabVisible(at, hasMasks);
    if (hasMasks && std::exchange(justTrained_, false)) tabs_->setCurrentWidget(units_);
    if (!hasMasks) tabs_->setCurrentWidget(probe_);
    train_->setVisible(!hasMasks);
    tabs_->setTabText(tabs_->indexOf(units_), QString("By ") + report->noun());
    tabs_->setTabText(tabs_->indexOf(probe_), capitalised(report->noun()) + " probe");
    if (!report->evaluation->hasSlots && !report->run.domains.empty())
        tabs_->setTabVisible(tabs_->indexOf(sentence_), false);
    setSubtitle(hasMasks ? "Inside " + qt(report->run.title)
                         : "The method " + qt(report->run.method) +
                               " has no masks, but it has a probe.");
    report_ = report;
    showContent();
    showTab();
}

void MasksPage::showTab() {
    if (!report_) return;
    const QWidget* tab = tabs_->currentWidget();
    const ModelInspection& analysis = report_->analysis;
    const Run& run = report_->run;
    if (tab == probe_ || !analysis.masks) {
        finding_->setText(qt(report_->findingOnProbe()));
        probe_->present(report_);
    } else if (tab == units_) {
        finding_->setText(qt(report_->findingOnMasks()));
        units_->present(report_);
    } else if (tab == random_) {
        finding_->setText(qt(report_->findingOnRandom()));
        random_->present(*report_);
    } else {
        finding_->setText(
            QString("Type a sentence to see which units its slots are read from.\n") +
            (run.method == "dmg"
                 ? "Under DMG every token has the same mask; under DMG++ it has its own."
                 : "Each token has its own mask: a stronger colour is likelier to be on."));
        sentence_->present(report_);
    }
}

void MasksPage::trainMasks() {
    if (!train_->isEnabled()) return;
    WorkspaceState& state = shell().state();
    TrainRequest request{.dataset = state.data()->dataset->ref};
    if (state.run() != nullptr) request.spec = specOf(*state.run()).value_or(ResolvedSpec());
    request.spec.method = "dmg++";
    if (isFewShot(request.spec.tune)) request.spec.tune = "all";
    dropUnusedHyperparameters(request.spec);
    train_->setEnabled(false);
    shell().start({.title = "Train on " + qt(request.dataset.name) + ", dmg++",
                   .work =
                       [this, request](Workspace& workspace, const Task& task) {
                           return [this, run = trainRun(workspace, request, task)] {
                               WorkspaceState& now = shell().state();
                               // Select the new run only if the user is still on this page and data
                               // set.
                               if (isVisible() && now.data() &&
                                   now.data()->dataset->ref == run.dataset) {
                                   justTrained_ = true;
                                   now.select(run.dataset, run.id);
                               } else {
                                   now.reload();
                               }
                           };
                       },
                   .onEnd =
                       [this](const JobEnd& /*end*/) {
                           train_->setEnabled(true);
                           return false;
                       }});
}

}  // namespace tailscope::ui
