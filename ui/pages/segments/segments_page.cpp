#include "ui/pages/segments/segments_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <algorithm>
#include <functional>

#include "core/workbench/evaluation/run_findings.h"
#include "ui/dialogs/runs/report_dialog.h"
#include "ui/frame/shell.h"
#include "ui/models/table_model.h"
#include "ui/pages/data/slices_tab.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

/// Keeps the choice if it is still offered.
void refill(QComboBox* box, const std::function<void()>& addItems) {
    const QString chosen = box->currentText();
    box->clear();
    addItems();
    box->setCurrentIndex(std::max(0, box->findText(chosen)));
}

}  // namespace

SegmentsPage::SegmentsPage(Shell& shell)
    : Page(shell), figure_(button({}, [this] { openFigure(); }, "figure")) {
    weighting_->setTabToolTip(0, "An utterance counts as often as it occurs.");
    weighting_->setTabToolTip(1, "Each distinct utterance counts once.");
    figure_->setAccessibleName("Headline figure");
    tabs_->addTab(scores_, "By segment");
    tabs_->addTab(domains_, "By domain");
    tabs_->addTab(tails_, "By familiarity");
    tabs_->addTab(methods_, "Side by side");
    tabs_->addTab(slicesOrNone_, "By slice");
    tabs_->addTab(labels_, "By label");
    tabs_->addTab(confusion_, "Confusion");
    tabs_->addTab(confidence_, "Confidence");
    tabs_->addTab(robustness_, "Robustness");
    tabs_->setCornerWidget(panel(
        row({predictionsButton("link"),
             button(
                 "Save a report…", [this] { openReportDialog(this->shell(), this); }, "link")},
            4)));
    rememberTab(tabs_, "Segments");
    QWidget* banner =
        card(row({scopeFigures_,
                  figureBox_ = panel(column({spring, figure_, figureCaption_, spring}, 2)),
                  {finding_, 1},
                  enrich_},
                 32),
             18, 10);
    setContent("Segments", row({caveat_, metric_, scope_, weighting_}, 8),
               column({banner, {tabs_, 1}}, 8));

    connect(weighting_, &QTabBar::currentChanged, this, [this] { refresh(); });
    connect(tabs_, &QTabWidget::currentChanged, this, [this] { showTab(); });
    connect(metric_, &QComboBox::activated, this, [this] { showTab(); });
    connect(scope_, &QComboBox::activated, this, [this] { showTab(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        report_.reset();
        showEmpty({"warning", "This run cannot be scored", message});
    });
}

void SegmentsPage::resizeEvent(QResizeEvent* /*event*/) {
    // The tabs need the room more, and the File menu has the same commands.
    tabs_->cornerWidget()->setVisible(width() >= 1100 && !shell().isPresenting());
}

void SegmentsPage::refresh() {
    const QString promise =
        "This page will show how a model does on the head, body and tail of the traffic, and "
        "whether the gap is more than noise.";
    const WorkspaceState& state = shell().state();
    if (state.run() == nullptr) {
        requests_->cancel();
        report_.reset();
        if (!state.data()) {
            showNoData("segments", promise);
        } else {
            showNoRun("segments",
                      QString("No %1 has been scored on this data yet")
                          .arg(state.data()->isForParsers() ? "parser" : "model"),
                      promise);
        }
        return;
    }
    if (!report_ || report_->run().dataset != state.run()->dataset) {
        showEmpty({.icon = "segments", .title = "Scoring…"});
    }
    const SegmentsRequest request{
        state.path(),
        state.data()->dataset,
        state.runs(),
        *state.run(),
        weighting_->currentIndex() == 0 ? Weighting::Traffic : Weighting::Distinct,
        report_,
        state.slices()};
    requests_->ask([request](const Task& task) { return reportOnSegments(request, task); },
                   [this](const SegmentsReportPtr& report) { present(report); });
}

void SegmentsPage::present(const SegmentsReportPtr& report) {
    report_ = report;
    metrics_ = metricsFor(*report);
    refill(metric_, [this] {
        for (const Metric& metric : metrics_) {
            metric_->addItem(metric.title);
            metric_->setItemData(metric_->count() - 1, metric.explanation, Qt::ToolTipRole);
        }
    });
    refill(scope_, [this] {
        for (const auto& [segment, scores] : report_->group().scores) {
            scope_->addItem(
                segment == Segment::None ? "All segments" : capitalised(qt(nameOf(segment))),
                static_cast<int>(segment));
        }
    });
    const Run& run = report->run();
    const std::size_t seeds = report->group().runs.size();
    setSubtitle((run.crossValidated ? "Out of fold" : "On " + qt(describeScoredRows(run))) +
                (seeds > 1 ? QString(", as the mean of %1 seeds").arg(seeds) : QString()));
    caveat_->setVisible(run.crossValidated);
    const bool hasRivals = report->groups.size() > 1 || !run.holdOut.empty();
    if (!hasRivals && tabs_->currentWidget() == methods_) tabs_->setCurrentWidget(scores_);
    offerTab(tabs_, methods_, hasRivals);
    const bool hasBothCuts = report->group().scores.size() > 1 && !report->group().tails.empty();
    if (!hasBothCuts && tabs_->currentWidget() == tails_) tabs_->setCurrentWidget(scores_);
    offerTab(tabs_, tails_, hasBothCuts);
    const bool hasDomains = report->group().domains.size() > 1;
    if (!hasDomains && tabs_->currentWidget() == domains_) tabs_->setCurrentWidget(scores_);
    offerTab(tabs_, domains_, hasDomains);
    const bool programs = report->group().evaluations.front()->ofPrograms;
    if (programs && tabs_->currentWidget() == confusion_) tabs_->setCurrentWidget(scores_);
    offerTab(tabs_, confusion_, !programs);  // The Programs page shows confused functions.
    if (programs && tabs_->currentWidget() == robustness_) tabs_->setCurrentWidget(scores_);
    offerTab(tabs_, robustness_, !programs);
    showContent();
    showFinding();
    showTab();
    if (report->awaitsTails) refresh();
}

void SegmentsPage::showFinding() {
    const SegmentScores& scores = report_->group().scores;
    const auto& delta = report_->gap.delta;
    const bool hasSegments = scores.upper_bound(Segment::None) != scores.end();
    const Scores all = scores.contains(Segment::None) ? scores.at(Segment::None) : Scores();
    const QString metric = metrics_.front().title.toLower();
    figure_->setToolTip("On " + metric + ", with its 95% interval; a click lists its utterances.");
    enrich_->setVisible(!hasSegments);
    scopeFigures_->present(report_);
    figureBox_->setVisible(hasSegments || scopeFigures_->isHidden());
    if (hasSegments) {
        figure_->setText(delta ? points(delta->value) + " points" : "n/a");
        figureCaption_->setText(
            "tail against head" +
            (delta ? " (" + points(delta->low) + " to " + points(delta->high) + ')' : QString()));
        finding_->setText(qt(report_->gap.sentence).replace(". ", ".\n"));
    } else {
        figure_->setText(estimateCell(all.semanticAccuracy).text);
        figureCaption_->setText(metric + " (" + estimateCell(all.semanticAccuracy).detail + ')');
        finding_->setText(report_->familiarityGap
                              ? qt(report_->familiarityGap->sentence).replace(". ", ".\n")
                              : QString(scopeFigures_->isHidden() ? "That is only the average."
                                                                  : "Each is an average.") +
                                    "\nTo see what it hides, make segments.");
    }
    figure_->setAccessibleDescription(figure_->text() + ' ' + figureCaption_->text());
}

void SegmentsPage::openFigure() {
    const ScoredGroup& group = report_->group();
    const bool isGap = group.scores.upper_bound(Segment::None) != group.scores.end();
    const RowFilter headOrTail = [](const Example& row) {
        return row.segment == Segment::Head || row.segment == Segment::Tail;
    };
    const QString summary =
        isGap ? qt(report_->gap.sentence) : figure_->accessibleDescription() + '.';
    shell().opener(isGap ? "Tail against head" : titleOf(*report_, Segment::None),
                   summary + ' ' + noteOnAnswers(group), group.evaluations.front(),
                   isGap ? headOrTail : inSegment(Segment::None))();
}

void SegmentsPage::showTab() {
    if (!report_) return;
    const QWidget* tab = tabs_->currentWidget();
    const auto scope = static_cast<Segment>(scope_->currentData().toInt());
    const Metric& metric = metrics_[metric_->currentIndex()];
    metric_->setToolTip(metric.explanation);
    const bool bySegment = tab == scores_ || tab == domains_ || tab == tails_ || tab == methods_ ||
                           tab == slicesOrNone_;
    metric_->setVisible(bySegment && metric_->count() > 1);
    scope_->setVisible(!bySegment && tab != confidence_ && tab != robustness_ &&
                       scope_->count() > 1);
    if (tab == scores_) scores_->present(report_, metric);
    if (tab == domains_) domains_->present(report_, metric);
    if (tab == tails_) tails_->present(report_, metric);
    if (tab == methods_) methods_->present(report_, metric);
    if (tab == slicesOrNone_ && report_->group().slices.empty()) {
        slicesOrNone_->showEmpty(noSlices(shell(), this));
    } else if (tab == slicesOrNone_) {
        slicesOrNone_->showContent();
        slices_->present(report_, metric);
    }
    if (tab == confidence_) confidence_->present(report_);
    if (tab == robustness_) robustness_->present(report_);
    if (tab == labels_) labels_->present(report_, scope);
    if (tab == confusion_) confusion_->present(report_, scope);
}

}  // namespace tailscope::ui
