#include "ui/pages/compare/trend_tab.h"

#include <QBoxLayout>

#include "core/workbench/evaluation/comparisons.h"
#include "ui/frame/shell.h"
#include "ui/pages/compare/figures.h"
#include "ui/pages/page.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {

TrendTab::TrendTab(Shell& shell,
                   std::function<void(const std::string&, const std::string&)> compare)
    : shell_(shell), compare_(std::move(compare)), requests_(reportedRequests(shell, this)) {
    table_->stackDetails();
    setLayout(row({{chart_, 2}, {card(table_, 10, 14), 3}}, 12));
}

void TrendTab::showEvent(QShowEvent* /*event*/) {
    constexpr std::size_t mostRuns = 30;
    if (!shell_.state().data()) return;
    requests_->ask(
        shell_.state().path(),
        [name = shell_.state().data()->dataset->ref.name](Workspace& workspace, const Task& task) {
            return trendOf(workspace, name, mostRuns, {}, task);
        },
        [this](const std::vector<TrendPoint>& points) { present(points); });
}

void TrendTab::present(const std::vector<TrendPoint>& points) {
    Series line{"accuracy", Series::Shape::LineWithPoints, colours().button};
    ViewTable table{
        .columns = {{"Run"},
                    {"Accuracy"},
                    {"Change", "From the run before, in points, with its 95% interval."},
                    {"Verdict"}}};
    for (std::size_t at = 0; at < points.size(); ++at) {
        const auto& [run, title, created, dataset, scores, change] = points[at];
        std::function<void()> open;
        if (at > 0 && change) open = std::bind_front(compare_, points[at - 1].run, run);
        const auto known = std::ranges::find(shell_.state().runs(), run, &Run::id);
        const QString name = QString::number(at + 1) + ". " +
                             qt(known != shell_.state().runs().end() ? known->title : title);
        const QString when = qt(dataset.toString()) + ", " + localTime(created);
        const Estimate score = scores.semanticAccuracy.value_or(Estimate());
        line.marks.push_back({.x = static_cast<double>(at + 1),
                              .y = score.value,
                              .interval = Interval{score.low, score.high},
                              .tooltip = name + '\n' + when + '\n' + qt(describe(score)) + "; " +
                                         describeSize(scores.n, scores.distinct),
                              .open = open});
        table.rows.insert(table.rows.begin(), {{{.text = name, .detail = when, .key = at},
                                                estimateCell(scores.semanticAccuracy),
                                                deltaCell(change.value_or(Difference())),
                                                {change ? qt(describe(change->verdict)) : ""}},
                                               open});
    }
    if (!points.empty())
        setChartSource(this, qt("The runs on " + points.back().dataset.name + '.'));
    chart_->present(Chart{.x = {.title = "Run, in time order", .from = 0, .to = points.size() + 1},
                          .y = {.title = "Accuracy", .scale = Axis::Scale::Percent},
                          .series = {std::move(line)}});
    table_->setTable(std::move(table));
}

}  // namespace tailscope::ui
