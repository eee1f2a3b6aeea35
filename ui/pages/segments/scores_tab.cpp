#include "ui/pages/segments/scores_tab.h"

#include <QBoxLayout>
#include <QHeaderView>
#include <QLabel>
#include <functional>
#include <utility>
#include <vector>

#include "core/base/wording.h"
#include "ui/charts/chart_card.h"
#include "ui/frame/shell.h"
#include "ui/style/text.h"
#include "ui/style/theme.h"
#include "ui/widgets/figure_table.h"
#include "ui/widgets/parts.h"

namespace tailscope::ui {
namespace {

/// One bar, and one row of the table.
struct Figure {
    const RunGroup* group = nullptr;
    Segment segment = Segment::None;
    const Scores* scores = nullptr;
    QString summary;
    std::function<void()> open;

    [[nodiscard]] bool isTooSmall() const { return scores->distinct < fewestToJudge; }
};

/// By segment, then by group.
std::vector<Figure> figuresOf(Shell& shell, const SegmentsReport& report, const Metric& metric) {
    std::vector<Figure> figures;
    for (const auto& [segment, unused] : report.group().scores) {
        for (const RunGroup& group : report.groups) {
            const auto found = group.scores.find(segment);
            if (found == group.scores.end()) continue;
            Figure figure{&group, segment, &found->second};
            figure.summary = metric.title + ' ' + qt(describe(figure.scores->*metric.score)) +
                             "; " + describeSize(figure.scores->n, figure.scores->distinct) +
                             (figure.isTooSmall() ? ": too few to judge." : ".");
            figure.open = shell.opener(
                {report.titleOf(segment), figure.summary + ' ' + group.whoseAnswers(),
                 [evaluation = group.evaluations.front(), segment](const Task& /*task*/) {
                     return listOutcomes(evaluation, inSegment(segment));
                 }});
            figures.push_back(std::move(figure));
        }
    }
    return figures;
}

/// A lone method's bars take their segments' colours; several methods each take their own.
Chart chartOf(const SegmentsReport& report, const std::vector<Figure>& figures,
              const Metric& metric) {
    Chart chart{.x = {"Segment"}, .y = {metric.title, Axis::Scale::Percent, 0, 1}};
    for (const RunGroup& group : report.groups) {
        chart.series.push_back({group.title, Series::Shape::Bars, group.colour});
    }
    for (const Figure& figure : figures) {
        const QString name = qt(scopeName(figure.segment));
        if (!chart.x.categories.contains(name)) chart.x.categories << name;
        const auto& estimate = figure.scores->*metric.score;
        if (!estimate) continue;
        chart.series[figure.group - report.groups.data()].marks.push_back(
            {.x = static_cast<double>(chart.x.categories.size() - 1),
             .y = estimate->value,
             .interval = Interval{estimate->low, estimate->high},
             .colour = report.groups.size() == 1 ? colourOf(figure.segment) : QColor(),
             .note = "n = " + qt(withCommas(figure.scores->n)),
             .tooltip = capitalised(name) + ", " + figure.group->title + '\n' + figure.summary,
             .open = figure.open});
    }
    return chart;
}

Table tableOf(const SegmentsReport& report, const std::vector<Figure>& figures,
              const Metric& metric) {
    const bool several = report.groups.size() > 1;
    Table table{.columns = {{"Segment"},
                            {metric.title, metric.explanation + " With its 95% interval."},
                            {"n", "The sum of the counts.", true},
                            {"Distinct", "Different texts; the intervals rest on these.", true}},
                .stretch = 1};
    if (several) table.columns.insert(table.columns.begin() + 1, {"Method"});
    for (const Figure& figure : figures) {
        TableRow line{{segmentCell(figure.segment), estimateCell(figure.scores->*metric.score),
                       countCell(figure.scores->n), distinctCell(figure.scores->distinct)},
                      figure.open};
        if (several) {
            line.cells.insert(line.cells.begin() + 1,
                              {.text = figure.group->title, .swatch = figure.group->colour});
        }
        table.rows.push_back(std::move(line));
    }
    return table;
}

QString notesOf(const SegmentsReport& report) {
    const Run& run = report.run();
    QStringList notes;
    for (const std::string& note : run.notes) notes << qt(note);
    if (report.groupsLeftOut > 0) {
        notes << "Left out: " +
                     qt(counted(static_cast<std::int64_t>(report.groupsLeftOut), "older setting")) +
                     ". Select one of their runs to see it.";
    }
    return notes.join(' ');
}

QString guideTo(const SegmentsReport& report) {
    QStringList lines;
    for (const Segment segment : {Segment::Head, Segment::Tail, Segment::Original}) {
        // With several methods the table needs the room, and its tooltips say the same.
        if (report.groups.size() > 1 || !report.group().scores.contains(segment)) continue;
        lines << capitalised(qt(nameOf(segment))) + ": " + explain(segment).toLower();
    }
    lines << qt(report.group().evaluations.front()->dataset->traits.frequencies)
          << "Ranges are 95% intervals. A click on a bar or a row lists its utterances.";
    lines.removeAll(QString());
    return lines.join('\n');
}

}  // namespace

ScoresTab::ScoresTab(Shell& shell)
    : shell_(shell),
      chart_(new ChartCard("Score by segment")),
      table_(new FigureTable("Scores")),
      guide_(paragraph({}, "small")),
      notes_(paragraph({}, "badge")) {
    notes_->setAccessibleName("Notes");
    setLayout(row({{chart_, 1}, {card(column({{table_, 1}, notes_, guide_}, 8)), 1}}, 14));
}

void ScoresTab::present(const SegmentsReportPtr& report, const Metric& metric) {
    const std::vector<Figure> figures = figuresOf(shell_, *report, metric);
    chart_->present(chartOf(*report, figures, metric));
    notes_->setText(notesOf(*report));
    notes_->setHidden(notes_->text().isEmpty());
    guide_->setText(guideTo(*report));
    table_->verticalHeader()->setDefaultSectionSize(figures.size() > 4 ? 36 : 52);
    table_->setTable(tableOf(*report, figures, metric));
    // With one method the table is narrow, and the bars can have the room.
    static_cast<QBoxLayout*>(layout())->setStretch(0, report->groups.size() > 1 ? 9 : 13);
    static_cast<QBoxLayout*>(layout())->setStretch(1, 10);
}

}  // namespace tailscope::ui
