#include "ui/pages/signal/growth_tabs.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <utility>

#include "ui/pages/signal/growth_figures.h"

namespace tailscope::ui {
namespace {

constexpr auto invitation = "“Train the curves” fills this in, one run at a time.";

void plot(Shell& shell, ChartCard& card, const GrowthPtr& growth, GrowthScore score) {
    if (!growth || growth->points.empty()) {
        card.presentNothing(growth ? explain(score) + "\n\n" + invitation : QString());
        return;
    }
    Chart chart = growthChart(shell, growth, score);
    if (chart.series.empty()) {
        card.presentNothing(explain(score) + "\n\nThere are none, so this is n/a.");
    } else {
        card.present(std::move(chart));
    }
}

}  // namespace

GrowthTabs::GrowthTabs(Shell& shell) : shell_(shell) {
    for (const GrowthScore score : {GrowthScore::Recall, GrowthScore::Precision, GrowthScore::F1}) {
        score_->addItem(titleOf(score), static_cast<int>(score));
        score_->setItemData(score_->count() - 1, explain(score), Qt::ToolTipRole);
    }
    // Low enough that the window fits a small screen even with "Advanced" and a notice open.
    for (ChartCard* chart : {strength_, symbol_, run_, competing_, overall_})
        chart->setMinimumHeight(130);
    run_->hide();
    symbol_->addControl(score_);
    table_->stackDetails();
    addTab(panel(column({{row({{strength_, 4}, {symbol_, 5}, {run_, 5}}, 12), 1}, finding_}, 8)),
           "Dilution");
    addTab(panel(column({{row({{competing_, 1}, {overall_, 1}}, 12), 1}, costSamples_}, 8)),
           "Cost");
    addTab(panel(column({{card(tableOrEmpty_, 6, 6), 1}, tableSamples_}, 8)), "Table");
    setTabToolTip(0, "How trigger strength and the label's scores change as the other data grows.");
    setTabToolTip(1, "What each remedy does to the rows that lack the label.");
    setTabToolTip(2, "Every score with its 95% interval.");
    connect(this, &QTabWidget::currentChanged, this, [this] { showTab(); });
    connect(score_, &QComboBox::activated, this, [this] { showTab(); });
}

void GrowthTabs::present(const MeasuredPtr& measured) {
    Chart chart = strengthChart(shell_, measured);
    if (measured->signal.triggers.empty()) {
        strength_->presentNothing("Add a trigger to see how its meaning fades as the data grows.");
    } else if (chart.series[0].marks.empty()) {
        strength_->presentNothing("No row here has a trigger, so strength is n/a.");
    } else {
        strength_->present(std::move(chart));
    }
}

void GrowthTabs::present(const GrowthPtr& growth) {
    growth_ = growth;
    run_->hide();
    symbol_->show();
    // A function counts as found only if the whole program is right.
    if (growth) {
        score_->setItemText(0, growth->symbol.kind == LabelKind::Function
                                   ? "Exact match"
                                   : titleOf(GrowthScore::Recall));
    }
    const QString samples = growth ? describeSamples(*growth) : QString();
    setTextOrHide(finding_, growth ? growth->finding : QString());
    setTextOrHide(costSamples_, samples);
    setTextOrHide(tableSamples_, samples);
    showTab();
}

void GrowthTabs::presentRun(const RunOnSymbolPtr& run) {
    run_->present(runChart(shell_, run));
    symbol_->hide();
    run_->show();
    setTextOrHide(finding_,
                  "“Train the curves” shows how its exact match changes as the other data grows.");
}

void GrowthTabs::showTab() {
    if (currentIndex() == 0) {
        const auto score = static_cast<GrowthScore>(score_->currentData().toInt());
        score_->setToolTip(explain(score));
        plot(shell_, *symbol_, growth_, score);
    } else if (currentIndex() == 1) {
        plot(shell_, *competing_, growth_, GrowthScore::Competing);
        plot(shell_, *overall_, growth_, GrowthScore::Overall);
    } else if (!growth_ || growth_->points.empty()) {
        tableOrEmpty_->showEmpty(
            {"signal", growth_ ? "Nothing is trained yet" : "Scoring…", growth_ ? invitation : ""});
    } else {
        table_->setTable(growthTable(shell_, growth_));
        tableOrEmpty_->showContent();
    }
}

}  // namespace tailscope::ui
