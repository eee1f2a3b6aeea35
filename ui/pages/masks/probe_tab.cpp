#include "ui/pages/masks/probe_tab.h"

#include <QBoxLayout>
#include <QLabel>
#include <algorithm>
#include <span>
#include <utility>

#include "core/base/wording.h"
#include "core/workbench/studies/paper_tables.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"

namespace tailscope::ui {
namespace {

constexpr const char* byRow =
    "Logistic regression on the sentence embedding, in five folds of rows, so that it can memorise "
    "a repeated utterance.";
constexpr const char* byUtterance =
    "Logistic regression on the sentence embedding, tested only on utterances that it has not "
    "seen.";

std::function<void()> openerOfProbed(Shell& shell, const DatasetPtr& dataset) {
    return shell.opener({"Dev and test utterances",
                         "The probe draws the same number of rows from each segment of these.",
                         [dataset](const Task& /*task*/) {
                             Listing listing{dataset, dataset->rowsOf(Split::Dev)};
                             std::ranges::copy(dataset->rowsOf(Split::Test),
                                               std::back_inserter(listing.rows));
                             return listing;
                         }});
}

}  // namespace

ProbeTab::ProbeTab(Shell& shell) : shell_(shell) {
    QWidget* side =
        card(column({row({{shortLabel("Every method, in percent", "heading"), 1}, copy_}),
                     {table_, 1},
                     note_},
                    2),
             18, 10);
    setLayout(row({{chart_, 9}, {side, 10}}, 14));
    connect(requests_, &Requests::failed, note_, &QLabel::setText);
}

void ProbeTab::present(const MaskReportPtr& report) {
    if (std::exchange(report_, report) == report) return;
    showChart(*report);
    table_->setTable({});
    copy_->setTable({});
    note_->setText("Reading the other runs…");
    requests_->ask(
        shell_.state().path(),
        [dataset = report->evaluation->dataset, run = report->run](Workspace& workspace,
                                                                   const Task& task) {
            const MethodTable methods =
                methodsBeside(workspace, dataset, run, Weighting::Traffic, task);
            return std::pair(methods, inspectionTables(workspace, methods).probe);
        },
        [this](const auto& answer) { showMethods(answer.first, answer.second); });
}

void ProbeTab::showChart(const MaskReport& report) {
    const auto& probe = report.analysis.probe;
    if (!probe) {
        chart_->presentNothing("This run has no probe.");
        return;
    }
    Series bars{qt(report.run.method), Series::Shape::Bars, colourOfMethod(report.run.method)};
    for (const auto& [accuracy, meaning] :
         {std::pair(probe->byRow, byRow), std::pair(probe->byUtterance, byUtterance)}) {
        const Estimate estimate = report.probeEstimate(accuracy);
        bars.marks.push_back({.x = static_cast<double>(bars.marks.size()),
                              .y = accuracy,
                              .interval = Interval{estimate.low, estimate.high},
                              .note = "n = " + qt(withCommas(probe->n)),
                              .tooltip = qt(describe(estimate)) + '\n' + meaning,
                              .open = openerOfProbed(shell_, report.evaluation->dataset)});
    }
    const QString chance = "chance, " + qt(percent(probe->chance));
    const Series level{chance,
                       Series::Shape::Line,
                       colourOf(Segment::None),
                       {{.x = -0.5, .y = probe->chance, .tooltip = chance},
                        {.x = 1.5, .y = probe->chance, .tooltip = chance}}};
    chart_->present(
        Chart{.x = {.title = "Folds are split", .categories = {"by row", "by utterance"}},
              .y = {"Segments named rightly", Axis::Scale::Percent, 0, 1},
              .series = {bars, level}});
}

void ProbeTab::showMethods(const MethodTable& methods, const Table& probes) {
    ViewTable table{.columns = {{"Method"},
                                {"Seeds", {}, true},
                                {"By row", byRow, true},
                                {"By utterance", byUtterance, true}}};
    for (const Table::Row& cells : probes.rows) {
        const auto method = std::ranges::find(methods.rows, cells[0].text, &MethodRow::name);
        TableRow line{
            {{.text = qt(cells[0].text), .swatch = colourOfMethod(method->runs[0].method)}},
            openerOfProbed(shell_, report_->evaluation->dataset)};
        for (const Table::Cell& cell : std::span(cells).subspan(1))
            line.cells.push_back(
                {.text = qt(cell.text), .key = qt(cell.text).section(' ', 0, 0).toDouble()});
        table.rows.push_back(std::move(line));
    }
    table_->setTable(std::move(table));
    copy_->setTable(probes);
    note_->setText(qt(probes.note));
}

}  // namespace tailscope::ui
