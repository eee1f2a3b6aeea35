#include "ui/pages/segments/labels_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <QTabBar>
#include <algorithm>
#include <array>
#include <vector>

#include "core/analysis/metrics/label_kinds.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"

namespace tailscope::ui {
namespace {

TableRow scoredRow(Shell& shell, const SegmentsReport& report, const LabelScores& scores) {
    Cell f1 = estimateCell(scores.f1);
    f1.bar = f1.key;
    const QString summary = "F1 " + qt(describe(scores.f1)) + "; " +
                            describeSize(scores.n, scores.distinct) + ". " +
                            noteOnAnswers(report.group());
    return {{{qt(scores.label)},
             f1,
             estimateCell(scores.recall),
             estimateCell(scores.precision),
             countCell(scores.n),
             countCell(scores.distinct)},
            shell.opener(qt(scores.label), summary, report.group().evaluations.front(),
                         scores.outcomes)};
}

TableRow untestedRow(Shell& shell, const SegmentsReport& report, const std::string& intent) {
    const QString reason = "Too few examples to split into folds.";
    const Cell none{"n/a"};
    return {{{qt(intent)}, {.text = "not tested", .tooltip = reason}, none, none, none, none},
            shell.opener(
                {qt(intent), reason,
                 [dataset = report.group().evaluations.front()->dataset, intent](const Task& task) {
                     return select(listAll(dataset), {.intent = intent}, task);
                 }})};
}

ViewTable labelsTable(Shell& shell, const SegmentsReport& report, LabelKind kind,
                      const std::vector<LabelScores>& labels) {
    ViewTable table{
        .columns =
            {{capitalised(qt(nameOf(kind)))},
             {"F1", "The harmonic mean of recall and precision, with its 95% interval."},
             kind == LabelKind::Function
                 ? TableColumn{"Exact match", "Of the turns whose gold program calls the function."}
                 : TableColumn{"Recall",
                               "The share of the label's utterances in which the model found it."},
             {"Precision", "The share of the model's uses of the label that were right."},
             {"n", "The sum of the counts of the rows whose gold has the label.", true},
             {"Distinct", "Different texts among them.", true}},
        .stretch = 1};
    const std::vector<std::string> untested =
        kind == LabelKind::Intent ? report.run().untestedLabels : std::vector<std::string>();
    for (const LabelScores& scores : labels) {
        if (std::ranges::count(untested, scores.label) > 0) continue;
        table.rows.push_back(scoredRow(shell, report, scores));
    }
    for (const std::string& intent : untested)
        table.rows.push_back(untestedRow(shell, report, intent));
    return table;
}

}  // namespace

LabelsTab::LabelsTab(Shell& shell) : shell_(shell) {
    setLayout(column(
        {card(column({row({{label("Labels, worst first", "heading"), 1}, kind_}), {table_, 1}}, 4),
              18, 10)}));
    connect(kind_, &QTabBar::currentChanged, this, [this] { score(); });
}

void LabelsTab::present(const SegmentsReportPtr& report, Segment scope) {
    if (report == report_ && scope == scope_) return;
    report_ = report;
    scope_ = scope;
    const Evaluation& first = *report->group().evaluations.front();
    const std::array offered{true, first.hasSlots, hasIntentSets(first)};
    const QSignalBlocker quiet(kind_);
    for (int at = 1; at < std::ssize(offered); ++at) {
        if (kind_->isTabVisible(at) != offered.at(at)) kind_->setTabVisible(at, offered.at(at));
    }
    if (!offered.at(kind_->currentIndex())) kind_->setCurrentIndex(0);
    kind_->setVisible(offered[1] || offered[2]);
    score();
}

void LabelsTab::score() {
    LabelKind kind = std::array{LabelKind::Intent, LabelKind::Slot, LabelKind::IntentPart}.at(
        kind_->currentIndex());
    if (report_->group().evaluations.front()->ofPrograms) kind = LabelKind::Function;
    table_->setTable({});
    requests_->ask(
        [report = report_, scope = scope_, kind](const Task& /*task*/) {
            return scoreLabels(report->group().evaluations, kind, inSegment(scope),
                               report->weighting);
        },
        [this, kind](const auto& labels) {
            table_->setTable(labelsTable(shell_, *report_, kind, labels));
        });
}

}  // namespace tailscope::ui
