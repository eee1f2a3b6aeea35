#include "ui/pages/compare/compare_page.h"

#include <QBoxLayout>
#include <QComboBox>
#include <QLabel>
#include <QPushButton>
#include <QTabBar>
#include <algorithm>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/evaluation/verdicts.h"
#include "core/workbench/runs.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/empty_state.h"

namespace tailscope::ui {

namespace {

QString describeSide(const SeedGroup& side) {
    const Run& run = side.runs.back();
    const std::string title = side.runs.size() == 1
                                  ? run.title
                                  : side.title() + ", " + counted(std::ssize(side.runs), "seed");
    return qt(run.dataset.toString() + "  ·  " + title);
}

Chart routingChart(const RunComparison& result) {
    const QString cheap = result.isACheap ? "A" : "B";
    Series line{"accuracy", Series::Shape::LineWithPoints, colours().button};
    for (const auto& [share, threshold, accuracy] : result.routing) {
        line.marks.push_back({.x = share,
                              .y = accuracy,
                              .tooltip = QString("%1 right, if the %2 of the traffic on which %3's "
                                                 "confidence is under %4 is handed on.")
                                             .arg(qt(percent(accuracy)), qt(percent(share)), cheap,
                                                  QString::number(threshold, 'f', 3))});
    }
    return {
        .x = {.title = "Traffic that " + cheap + " hands on to " + (result.isACheap ? "B" : "A"),
              .scale = Axis::Scale::Percent,
              .from = 0,
              .to = 1},
        .y = {.title = "Accuracy", .scale = Axis::Scale::Percent},
        .series = {std::move(line)}};
}

struct GateVerdict {
    QString summary;
    QString notes;
    bool fails = false;
};

}  // namespace

ComparePage::ComparePage(Shell& shell) : Page(shell) {
    grouping_->setTabToolTip(0, "Runs that differ only in their seed are scored together.");
    QLabel* guide = paragraph(
        "Differences are in points, with 95% intervals. A click on a number lists its utterances.",
        "small");
    guide->setContentsMargins(10, 0, 10, 0);
    tabs_->addTab(panel(row({{chart_, 2}, {card(column({{segments_, 1}, guide}), 10, 14), 3}}, 12)),
                  "By segment");
    tabs_->addTab(slicesCard_, "By slice");
    tabs_->addTab(card(labels_), "By label");
    tabs_->addTab(changed_, "Fixed and broken");
    tabs_->addTab(
        panel(row({{card(column({label("Settings that differ", "strong"), {settings_, 1}}, 6)), 3},
                   {differenceCard_, 7}},
                  12)),
        "Settings and data");
    tabs_->addTab(fix_, "The fix");
    offerTab(tabs_, fix_, false);
    trend_ = new TrendTab(shell, [this](const std::string& a, const std::string& b) {
        grouping_->setCurrentIndex(1);
        tabs_->setCurrentIndex(0);
        choose(sideWith(sides_, a), sideWith(sides_, b));
    });
    tabs_->addTab(trend_, "Trend");
    tabs_->addTab(routing_, "Routing");
    offerTab(tabs_, routing_, false);
    gate_->setFixedHeight(32);
    tabs_->setCornerWidget(panel(row({gate_})));  // A bare label would get all that it asks for.
    rememberTab(tabs_, "Compare");
    QWidget* banner = card(row({column({spring, figure_, figureCaption_, spring}, 2),
                                {column({spring, finding_, notes_, spring}, 2), 1}},
                               32),
                           18, 10);
    results_ = new ContentOrEmpty(panel(column({banner, {tabs_, 1}}, 8)));

    QPushButton* swap = iconButton("compare", "Swap A and B",
                                   [this] { choose(b_->currentIndex(), a_->currentIndex()); });
    for (QComboBox* box : {a_, b_}) {
        box->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
        connect(box, &QComboBox::activated, this,
                [this] { choose(a_->currentIndex(), b_->currentIndex()); });
    }
    setContent("Compare", row({grouping_, weighting_}, 8),
               column({row({label("A", "heading"), {a_, 1}, swap, label("B", "heading"), {b_, 1}}),
                       {results_, 1}}));
    for (QTabBar* choice : {grouping_, weighting_})
        connect(choice, &QTabBar::currentChanged, this, [this] { refresh(); });
    connect(requests_, &Requests::failed, this, [this](const QString& message) {
        results_->showEmpty({"warning", "These two cannot be compared", message});
    });
}

void ComparePage::refresh() {
    const QString promise =
        "This page will set two runs side by side: what the second fixed and broke, and whether "
        "the difference is more than noise.";
    const WorkspaceState& state = shell().state();
    requests_->cancel();
    judging_->cancel();
    if (!state.data()) {
        showNoData("compare", promise);
        return;
    }
    const std::string selected = state.run() != nullptr ? state.run()->id : "";
    if (std::exchange(followed_, selected) != selected) {
        runOfA_.clear();
        runOfB_ = selected;
        if (!selected.empty() && !specOf(*state.run()).value_or(ResolvedSpec()).focus.empty()) {
            const QSignalBlocker quiet(grouping_);
            grouping_->setCurrentIndex(0);  // A fix is evaluated over all of its seeds.
        }
    }
    const std::string& name = state.data()->dataset->ref.name;
    sides_ = sidesOf(state.runs(), name, grouping_->currentIndex() == 0);
    if (sides_.size() == 1 && sides_.front().runs.size() > 1) {
        // There is only one group, so compare its seeds. Changing the index calls `refresh` again.
        grouping_->setCurrentIndex(1);
        return;
    }
    if (sides_.size() < 2) {
        showNoRun("compare", "A comparison needs two runs", promise);
        return;
    }
    showContent();
    for (QComboBox* box : {a_, b_}) {
        box->clear();
        for (const SeedGroup& side : sides_) box->addItem(describeSide(side));
    }
    const int b = std::max(0, sideWith(sides_, runOfB_));
    const int a = sideWith(sides_, runOfA_);
    choose(a < 0 || a == b ? baselineFor(sides_, b) : a, b);
}

void ComparePage::compare(const std::string& runA, const std::string& runB) {
    grouping_->setCurrentIndex(0);
    if (sideWith(sides_, runA) == sideWith(sides_, runB)) grouping_->setCurrentIndex(1);
    if (sideWith(sides_, runA) >= 0 && sideWith(sides_, runB) >= 0)
        choose(sideWith(sides_, runA), sideWith(sides_, runB));
}

void ComparePage::choose(int a, int b) {
    a_->setCurrentIndex(a);
    b_->setCurrentIndex(b);
    setChartSource(tabs_, QString("A: %1 (%2). B: %3 (%4).")
                              .arg(a_->currentText(), qt(sides_[a].first().id), b_->currentText(),
                                   qt(sides_[b].first().id)));
    const bool isAnotherPair = sideWith(sides_, runOfA_) != a || sideWith(sides_, runOfB_) != b;
    if (isAnotherPair) {
        runOfA_ = sides_[a].runs.front().id;
        runOfB_ = sides_[b].runs.front().id;
        results_->showEmpty({.icon = "compare", .title = "Comparing…"});
    }
    judging_->cancel();
    gate_->clear();
    if (a == b) {
        requests_->cancel();
        results_->showEmpty({"compare", "A and B are the same", "Choose another run on one side."});
        return;
    }
    requests_->ask(
        shell().state().path(),
        [first = sides_[a].runs, second = sides_[b].runs,
         weighting = weighting_->currentIndex() == 0 ? Weighting::Traffic : Weighting::Distinct](
            Workspace& workspace, const Task& task) {
            return std::make_shared<const RunComparison>(
                compareRuns(workspace, first, second, weighting, task));
        },
        [this](const RunComparisonPtr& result) { present(result); });
}

void ComparePage::present(const RunComparisonPtr& result) {
    const std::vector<Scope> scopes = scopesOf(*result);
    const Figures figures{shell(), result, scopes, [this](int scope, Changed which) {
                              tabs_->setCurrentWidget(changed_);
                              changed_->choose(scope, which);
                          }};
    const Difference& all = *scopes.front().difference;
    const Cell delta = deltaCell(all);
    figure_->setText(all.delta ? delta.text + " points" : delta.text);
    figureCaption_->setText("B against A" + (all.delta ? " (" + delta.detail + ')' : QString()));
    finding_->setText(figures.finding());
    QStringList notes;
    for (const std::string& note : result->notes) notes << qt(note);
    const Evaluation& judged = *result->comparison.b.front();
    if (judged.ignoresSlots()) {
        notes << "Only intents are compared, since not both predict slots.";
    }
    setTextOrHide(notes_, notes.join(' '));
    const bool crossValidated = sides_[b_->currentIndex()].runs.front().crossValidated;
    setSubtitle(metricOf(result->comparison) +
                (crossValidated ? " on training phrases, not traffic"
                                : " on the " + qt(nameOf(result->split)) + " set"));

    results_->showContent();
    chart_->present(figures.segmentChart());
    segments_->setTable(figures.table(Scope::Kind::Segment));
    slices_->setTable(figures.table(Scope::Kind::Slice));
    const bool hasSlices = std::ranges::count(scopes, Scope::Kind::Slice, &Scope::kind) > 0;
    if (!hasSlices && tabs_->currentWidget() == slicesCard_) tabs_->setCurrentIndex(0);
    offerTab(tabs_, slicesCard_, hasSlices);
    labels_->setTable(figures.table(Scope::Kind::Label));
    changed_->present(result, scopes);
    if (result->routing.empty() && tabs_->currentWidget() == routing_) tabs_->setCurrentIndex(0);
    offerTab(tabs_, routing_, !result->routing.empty());
    if (!result->routing.empty()) routing_->present(routingChart(*result));
    showFix(result);
    showCauses(*result);
    judge(*result);
}

void ComparePage::showFix(const RunComparisonPtr& result) {
    const std::string symbol = fixBetween(sides_[a_->currentIndex()], sides_[b_->currentIndex()]);
    if (symbol.empty() && tabs_->currentWidget() == fix_) tabs_->setCurrentIndex(0);
    offerTab(tabs_, fix_, !symbol.empty());
    if (symbol.empty()) {
        fixShown_.clear();
        return;
    }
    fix_->present(result, symbol);
    if (std::exchange(fixShown_, runOfB_) != runOfB_) tabs_->setCurrentWidget(fix_);
}

void ComparePage::judge(const RunComparison& result) {
    const std::vector<Run>& a = sides_[a_->currentIndex()].runs;
    const std::vector<Run>& b = sides_[b_->currentIndex()].runs;
    // The gate compares only single runs, on the run's main split.
    if (a.size() > 1 || b.size() > 1 || b.front().mainSplit() != result.split) return;
    judging_->ask(
        shell().state().path(),
        [request = GateRequest{b.front().id, a.front().id}](Workspace& workspace,
                                                            const Task& task) {
            try {
                const GateResult gate = gateRun(workspace, request, task);
                return GateVerdict{qt(verdictOf(gate)), qt(joined(gate.notes, "\n")),
                                   gate.failures() > 0};
            } catch (const InputError& refusal) {
                return GateVerdict{"It refuses this baseline.", qt(refusal.what()), true};
            }
        },
        [this](const GateVerdict& verdict) {
            setRole(gate_, verdict.fails ? "caution" : "small");
            gate_->setText("Gate: " + verdict.summary);
            fitGateBesideTabs();
            gate_->setToolTip(asRichText(
                "What the gate for CI says of B, with A as its baseline. With no limits given, it "
                "fails on a drop beyond noise: overall, or on any segment, slice or label.\n" +
                verdict.notes));
        });
}

void ComparePage::resizeEvent(QResizeEvent* /*event*/) {
    fitGateBesideTabs();
}

void ComparePage::fitGateBesideTabs() {
    constexpr int margins = 64;
    constexpr int leastWidth = 90;
    gate_->setMaximumWidth(
        std::max(leastWidth, width() - margins - tabs_->tabBar()->sizeHint().width()));
}

void ComparePage::showCauses(const RunComparison& result) {
    ViewTable table{.columns = {{"Setting"}, {"A"}, {"B"}}, .stretch = 2};
    const auto cellOf = [](const std::string& value) {
        return Cell{value.empty() ? "n/a" : qt(value)};
    };
    for (const SettingChange& change : result.settings)
        table.rows.push_back({{{qt(change.name)}, cellOf(change.a), cellOf(change.b)}});
    settings_->setTable(std::move(table));
    const DatasetRef& before = sides_[a_->currentIndex()].first().dataset;
    const DatasetRef& after = sides_[b_->currentIndex()].first().dataset;
    differenceCard_->setVisible(before != after);
    if (before != after) difference_->present(before, after);
}

}  // namespace tailscope::ui
