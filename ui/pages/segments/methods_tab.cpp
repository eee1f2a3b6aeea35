#include "ui/pages/segments/methods_tab.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <fmt/format.h>
#include <map>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/studies/held_out.h"
#include "core/workbench/studies/paper_tables.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

using MethodsPtr = std::shared_ptr<const MethodTable>;

/// Lists the changed rows, each with the prediction of a seed that agrees with the majority, so
/// that "right" means fixed and "wrong" means broken.
Listing listChanges(const Comparison& comparison, const Difference& difference) {
    auto typical = std::make_shared<Evaluation>(*comparison.b.front());
    std::vector<std::size_t> changed;
    for (const bool fixed : {false, true}) {
        for (const std::size_t at : fixed ? difference.fixed : difference.broken) {
            typical->outcomes[at] = majorityOutcome(comparison.b, at, fixed);
            changed.push_back(at);
        }
    }
    return listOutcomes(typical, changed);
}

QString describeChange(const Difference& difference, const MethodRow& baseline) {
    if (!difference.delta) return {};
    return QString(
               "%1 points against %2 (%3 to %4): %5, allowing for every comparison in the table.")
        .arg(points(difference.delta->value), qt(baseline.name), points(difference.delta->low),
             points(difference.delta->high), qt(describe(difference.verdict)));
}

struct Figures {
    Shell& shell;
    const SegmentsReport& report;
    MethodsPtr methods;
    Metric metric;

    [[nodiscard]] const MethodRow& baseline() const { return methods->rows[methods->baseline]; }

    /// Differences are tested on the first metric alone.
    [[nodiscard]] bool isTested() const { return metric.score == metricsFor(report).front().score; }

    [[nodiscard]] Cell nameCell(const MethodRow& method) const {
        return {.text = qt(method.name),
                .detail = &method == &baseline() ? "baseline" : "",
                .swatch = colourOf(report, method)};
    }

    [[nodiscard]] Cell scoreCell(const MethodRow& method, Segment segment) const {
        if (!method.scores.contains(segment)) return {.text = "n/a"};
        const Scores& scores = method.scores.at(segment);
        const std::optional<Estimate> estimate = metric.of(scores, *method.evaluations.front());
        Cell cell = estimateCell(estimate);
        cell.tooltip = metric.title + ' ' + qt(describe(estimate)) + "; " +
                       describeSize(scores.n, scores.distinct) + '.';
        if (!estimate || !isTested() || !method.differences.contains(segment)) {
            cell.open =
                shell.opener(titleOf(report, segment), cell.tooltip + ' ' + noteOnAnswers(method),
                             method.evaluations.front(), inSegment(segment));
            return cell;
        }
        const Difference& difference = method.differences.at(segment);
        if (difference.verdict == Verdict::Better) cell.text += " ▲";
        if (difference.verdict == Verdict::Worse) cell.text += " ▼";
        const QString change = describeChange(difference, baseline());
        cell.tooltip += '\n' + change;
        cell.open = shell.opener(
            {qt(fmt::format("What {} fixes and breaks: {}", method.name, scopeName(segment))),
             change + qt(fmt::format(" It fixes {}, shown as right, and breaks {}, shown as wrong.",
                                     counted(std::ssize(difference.fixed), "row"),
                                     withCommas(std::ssize(difference.broken)))),
             [owner = methods, comparison = &method.comparison, found = &difference](
                 const Task& /*task*/) { return listChanges(*comparison, *found); }});
        return cell;
    }

    [[nodiscard]] ViewTable table() const {
        ViewTable table{
            .columns = {{"Method"}, {"Seeds", "Scores are the mean over these runs.", true}}};
        for (const auto& [segment, scores] : baseline().scores) {
            table.columns.push_back(
                {capitalised(qt(scopeName(segment))) + ", n = " + qt(withCommas(scores.n)),
                 explain(segment) + ' ' + describeSize(scores.n, scores.distinct) + '.'});
        }
        for (const MethodRow& method : methods->rows) {
            TableRow& line = table.rows.emplace_back();
            line.cells = {nameCell(method), countCell(std::ssize(method.runs))};
            for (const auto& [segment, unused] : baseline().scores)
                line.cells.push_back(scoreCell(method, segment));
        }
        return table;
    }

    [[nodiscard]] QString finding() const {
        if (!isTested())
            return "Differences are tested on " + metricsFor(report).front().title.toLower() +
                   " alone.";
        std::map<Verdict, std::int64_t> counts;
        for (const MethodRow& method : methods->rows) {
            for (const auto& [segment, difference] : method.differences)
                ++counts[difference.verdict];
        }
        const std::string tooFew = fmt::format(", {} too few to judge", counts[Verdict::TooFew]);
        return qt(fmt::format("Against {}: {} better, {} worse, {} within noise{}", baseline().name,
                              counts[Verdict::Better], counts[Verdict::Worse],
                              counts[Verdict::Noise], counts[Verdict::TooFew] > 0 ? tooFew : ""));
    }
};

}  // namespace

MethodsTab::MethodsTab(Shell& shell) : shell_(shell) {
    setLayout(column({card(
        column({row({{finding_, 1}, copy_}), {table_, 1}, {heldOut_, 1}, guide_}, 4), 18, 10)}));
    heldOut_->hide();
    connect(requests_, &Requests::failed, finding_, &QLabel::setText);
}

void MethodsTab::present(const SegmentsReportPtr& report, const Metric& metric) {
    metric_ = metric;
    if (std::exchange(report_, report) == report) {
        showMethods();
        return;
    }
    methods_.reset();
    table_->setTable({});
    copy_->setTable({});
    finding_->setText("Comparing…");
    requests_->ask(
        shell_.state().path(),
        [report](Workspace& workspace, const Task& task) {
            const Run& run = report->run();
            return std::pair(
                std::make_shared<const MethodTable>(
                    methodsBeside(workspace, report->group().evaluations.front()->dataset, run,
                                  report->weighting, task)),
                run.holdOut.empty()
                    ? Table()
                    : scoreHeldOut(workspace, plainRunsOn(workspace, run.dataset)).table());
        },
        [this](const std::pair<MethodsPtr, Table>& tables) {
            methods_ = tables.first;
            showHeldOut(tables.second);
            showMethods();
        });
}

void MethodsTab::showHeldOut(const Table& scores) {
    heldOut_->setHidden(scores.empty());
    ViewTable table;
    for (std::string title : scores.columns) {
        const bool isNumber = title.ends_with('>');
        if (isNumber) title.pop_back();
        table.columns.push_back({isNumber ? capitalised(qt(title)) : "Each domain held out in turn",
                                 qt(scores.title), isNumber});
    }
    for (const Table::Row& cells : scores.rows) {
        TableRow& line = table.rows.emplace_back();
        for (const Table::Cell& cell : cells) line.cells.push_back({qt(cell.text)});
    }
    heldOut_->setTable(std::move(table));
}

void MethodsTab::showMethods() {
    if (!methods_ || methods_->rows.empty()) return;
    const Figures figures{shell_, *report_, methods_, metric_};
    finding_->setText(
        figures.finding() +
        (methods_->groupsLeftOut > 0
             ? QString(". %1 older settings are left out").arg(methods_->groupsLeftOut)
             : QString()));
    table_->verticalHeader()->setDefaultSectionSize(methods_->rows.size() > 5 ? 38 : 52);
    table_->setTable(figures.table());
    Table copied = scoresTable(*methods_);
    if (report_->weighting == Weighting::Distinct)
        copied.note += " Each distinct utterance counts once.";
    copy_->setTable(std::move(copied));
}

}  // namespace tailscope::ui
